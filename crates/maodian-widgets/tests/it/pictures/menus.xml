<Layout version="1">
  <Panel background="{palette.window}">
    <MenuBar dock="top" background="{palette.surface}">
      <Menu id="game" text="Game">
        <MenuItem text="Save" icon="gem.png" shortcut="ctrl+s"/>
        <Menu id="load" text="Load"><MenuItem text="Slot 1"/><MenuItem text="Slot 2"/></Menu>
        <Separator/>
        <MenuItem text="Show names" checkable="true" checked="true"/>
        <MenuItem text="Quit" enabled="false"/>
      </Menu>
      <Menu text="Help"><MenuItem text="About"/></Menu>
    </MenuBar>
    <Dropdown id="quality" pos="200 170" width="120" value="high">
      <Option value="low" text="Low"/>
      <Option value="high" text="High"/>
      <Option value="ultra" text="Ultra" enabled="false"/>
    </Dropdown>
    <ContextMenu id="actions"><MenuItem text="Use"/><MenuItem text="Drop"/></ContextMenu>
  </Panel>
</Layout>
