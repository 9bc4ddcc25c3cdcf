<Layout version="1">
  <Import src="common.xml"/>
  <Component name="Tile" glyph="circle" caption="">
    <Panel size="76 56" radius="6" hit="self" cursor="grab" color="{palette.text_muted}">
      <Icon name="{glyph}" side="top" pos="0 9" size="20 20"/>
      <Label text="{caption}" side="bottom" pos="0 -6" width="100%-4" text-align="center" font-size="11" wrap="false" overflow="ellipsis"/>
      <When state="hover" background="{palette.raised}" color="{palette.text}"/>
    </Panel>
  </Component>
  <Panel>
    <Panel style="bar"><Search id="palette_search"/></Panel>
    <ScrollView id="palette_tiles" dock="fill" layout="row" wrap="true" align="start" gap="4" padding="8 0 4 8" scroll-axes="vertical"/>
  </Panel>
</Layout>
