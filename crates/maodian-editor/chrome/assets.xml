<Layout version="1">
  <Import src="common.xml"/>
  <Component name="Picture" image="" icon="" icon-size="16 16">
    <Panel>
      <Image src="{if(image ~= '', image)}" size="100% 100%" mode="contain" visible="{image ~= ''}"/>
      <Icon name="{if(icon ~= '', icon)}" side="center" size="{icon_size}" visible="{icon ~= ''}"
            color="{if(icon == 'folder', palette.warning, palette.text_muted)}"/>
    </Panel>
  </Component>
  <Panel>
    <Panel style="bar" gap="2" padding="8 0 4 0">
      <Search id="assets_search"/>
      <Tool id="assets_unused" tag="assets-unused" glyph="unlink"/>
      <Tool id="assets_import" tag="import" glyph="import"/>
    </Panel>
    <Panel style="bar" height="24" gap="2" padding="4 0 4 2">
      <Tool id="assets_up" tag="assets-up" glyph="arrow-up" size="22 22"/>
      <Label text="{assets.place}" style="cut" font-size="12" color="{palette.text_muted}"/>
      <Tool id="new_folder" tag="new-folder" glyph="folder-plus" size="28 22"/>
      <Tool id="assets_list" tag="assets-list" glyph="list" size="28 22"/>
    </Panel>
    <Panel dock="fill">
      <List id="assets" dock="fill" layout="{if(assets.as_list, 'column', 'grid')}" column-width="76" row-height="{if(assets.as_list, 26, 88)}"
            padding="6 0" items="{assets.tiles}">
        <Panel tag="{index}" hit="self" radius="6" tooltip="{item.path}">
          <Panel visible="{not assets.as_list}">
            <Picture image="{item.image or ''}" icon="{item.icon or ''}" side="top" pos="0 5" size="100%-16 46" icon-size="30 30"/>
            <Label text="{item.short}" side="top" pos="0 54" size="100%-4 32" text-align="center" vertical-align="top" font-size="11"
                   line-height="1.3" word-break="anywhere" overflow="ellipsis" color="{if(item.selected, palette.text, palette.text_muted)}"/>
          </Panel>
          <Panel visible="{assets.as_list == true}" size="100% 100%" layout="row" align="center" gap="8" padding="6 0">
            <Picture image="{item.image or ''}" icon="{item.icon or ''}" size="22 20"/>
            <Label text="{item.name}" style="cut" font-size="12"/>
            <Label text="{item.folder}" style="muted" font-size="11" max-size="35% auto" visible="{'/' .. item.folder ~= assets.place}"/>
          </Panel>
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
        <Separator/>
        <MenuItem tag="new-folder"/><MenuItem id="asset_duplicate" tag="asset-duplicate"/><MenuItem id="asset_delete" tag="asset-delete"/>
      </ContextMenu>
    </Panel>
  </Panel>
</Layout>
