<Layout version="1">
  <Import src="common.xml"/>
  <Component name="Tile" glyph="circle" caption="">
    <Panel size="76 56" radius="6" hit="self" cursor="grab" color="{palette.text_muted}">
      <Icon name="{glyph}" side="top" pos="0 9" size="20 20"/>
      <Label text="{caption}" side="bottom" pos="0 -6" width="100%-4" text-align="center" font-size="11" wrap="false" overflow="ellipsis"/>
      <When state="hover" background="{palette.raised}" color="{palette.text}"/>
    </Panel>
  </Component>
  <Component name="ComponentTile" picture="" caption="">
    <Panel size="76 72" radius="6" hit="self" cursor="grab" color="{palette.text_muted}">
      <Panel side="top" pos="0 4" size="68 44" radius="4" background="{palette.sunken}">
        <Icon name="component" side="center" size="20 20" visible="{picture == ''}"/>
        <Image src="{if(picture ~= '', picture)}" size="100% 100%" radius="4"/>
        <Panel radius="4" border="1 {palette.border}"/>
      </Panel>
      <Label text="{caption}" side="bottom" pos="0 -6" width="100%-4" text-align="center" font-size="11" wrap="false" overflow="ellipsis"/>
      <When state="hover" background="{palette.raised}" color="{palette.text}"/>
    </Panel>
  </Component>
  <Panel>
    <Panel style="bar"><Search id="palette_search"/></Panel>
    <ScrollView id="palette_tiles" dock="fill" layout="row" wrap="true" align="end" gap="4" padding="8 0 4 8" scroll-axes="vertical"/>
    <ContextMenu id="palette_menu" automatic="false">
      <MenuItem id="component_rename" tag="rename"/><MenuItem id="component_uses" tag="find-uses"/><MenuItem id="component_move" tag="move-component"/>
    </ContextMenu>
  </Panel>
</Layout>
