<Layout>
  <Panel background="{palette.window}">
    <ImeCandidates pos="16 16" items="今天晚上一起打副本 今天晚上一起打附本 今天晚上一起大副本" selected="2" page-count="3"/>
    <Edit id="chat" side="bottom-left" pos="16 -16" width="448" text="队友们，"/>
  </Panel>
</Layout>
