<Layout version="1">
  <VirtualList id="ranking" items="{players}" row-height="30" side="center" size="360 300" radius="8"
               background="{palette.surface}">
    <Panel layout="row" align="center" padding="12 0">
      <Label text="{index}" width="80"/>
      <Label text="{item.name}" grow="1"/>
      <Label text="{item.score}" width="70" color="{palette.accent}"/>
    </Panel>
  </VirtualList>
</Layout>
