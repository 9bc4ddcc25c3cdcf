<Layout>
  <Style for="List Tree">
    <Part name="text" padding="10 5" wrap="false" overflow="ellipsis"/>
    <Part name="row" hit="self" radius="4">
      <When state="selectable hover" background="{palette.hover}"/>
      <When state="selected" background="{palette.accent_soft}"/>
      <When state="selected hover" background="{palette.selection}"/>
    </Part>
    <When state="selectable" focusable="true"/>
    <When state="focus-visible !selectable" ring="2 {palette.accent}"/>
    <When state="focus-visible selectable">
      <Part name="row"><When state="current" border="2 {palette.accent}"/></Part>
    </When>
  </Style>
</Layout>
