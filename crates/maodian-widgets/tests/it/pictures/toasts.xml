<Layout version="1">
  <Panel background="{palette.window}">
    <Toasts id="toasts" side="top" pos="0 24" limit="2"/>
  </Panel>
</Layout>
