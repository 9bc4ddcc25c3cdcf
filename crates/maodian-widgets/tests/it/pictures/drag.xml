<Layout version="1">
  <Panel background="{palette.window}">
    <ColorPicker pos="14 14" value="#3c8c" alpha="true"/>
    <Button id="gem" pos="290 20" size="56 56" draggable="true"><Image side="center" src="gem.png"/></Button>
    <Button id="slot" pos="330 160" size="120 120" accepts="any"/>
  </Panel>
</Layout>
