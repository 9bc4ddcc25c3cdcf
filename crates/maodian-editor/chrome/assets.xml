<Layout version="1">
  <Import src="common.xml"/>
  <Panel>
    <Panel style="bar" gap="2" padding="8 0 4 0">
      <Search id="assets_search"/>
      <Tool id="assets_unused" tag="assets-unused" glyph="unlink"/>
      <Tool tag="import" glyph="import"/>
    </Panel>
    <Panel style="bar" height="24" gap="2" padding="4 0 8 2">
      <Tool id="assets_up" tag="assets-up" glyph="arrow-up" size="22 22"/>
      <Label text="{assets.place}" style="cut" font-size="12" color="{palette.text_muted}"/>
    </Panel>
    <Panel dock="fill">
      <List id="assets" dock="fill" layout="grid" column-width="76" row-height="78" padding="6 0" items="{assets.tiles}">
        <Panel tag="{index}" hit="self" radius="6" tooltip="{item.path}">
          <Image src="{item.image}" side="top" pos="0 6" size="100%-16 48" mode="contain" visible="{item.image ~= nil}"/>
          <Icon name="{item.icon}" side="top" pos="0 15" size="30 30" visible="{item.icon ~= nil}"
                color="{if(item.icon == 'folder', palette.warning, palette.text_muted)}"/>
          <Label text="{item.name}" side="bottom" pos="0 -5" width="100%-6" text-align="center" font-size="11" style="muted"/>
          <When state="hover" background="{palette.raised}"/>
          <When if="{item.selected}" background="{palette.accent_soft}" border="1 {palette.accent}"/>
        </Panel>
      </List>
      <Label style="hint" text="@assets-empty" visible="{#assets.tiles == 0}"/>
      <ContextMenu id="assets_menu">
        <MenuItem id="asset_slice" tag="asset-slice"/><MenuItem id="asset_users" tag="asset-users"/><MenuItem id="asset_move" tag="asset-move"/>
        <Separator/>
        <MenuItem id="skin_button" tag="skin-button"/><MenuItem id="skin_bar" tag="skin-bar"/><MenuItem id="skin_slider" tag="skin-slider"/>
        <Separator/>
        <MenuItem id="asset_mockup" tag="asset-mockup"/><MenuItem tag="asset-outside"/>
      </ContextMenu>
    </Panel>
  </Panel>
</Layout>
