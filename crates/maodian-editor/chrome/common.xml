<Layout version="1">
  <Component name="Tool" glyph="circle">
    <Button style="tool"><Icon name="{glyph}" side="center" size="16 16"/></Button>
  </Component>
  <Component name="Search">
    <Edit width="0" grow="1" padding="28 3 7 3" placeholder="@search">
      <Icon name="search" side="left" pos="8 0" size="14 14" color="{palette.text_disabled}"/>
    </Edit>
  </Component>
  <Component name="Rule">
    <Panel size="9 16"><Panel style="rule" side="center"/></Panel>
  </Component>
</Layout>
