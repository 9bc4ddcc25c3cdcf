<Layout>
  <Style for="List Tree Table">
    <Part name="text" padding="10 5" wrap="false" overflow="ellipsis"/>
    <Part name="row" hit="self" radius="4">
      <When state="can-select hover" background="{palette.hover}"/>
      <When state="selected" background="{palette.accent_soft}"/>
      <When state="selected hover" background="{palette.selection}"/>
      <When state="current" border="2 {palette.accent}"/>
    </Part>
    <When state="can-select" focusable="true"/>
    <When state="focus-visible !can-select" ring="2 {palette.accent}"/>
    <When state="!focus-visible"><Part name="row" border="none"/></When>
  </Style>
</Layout>
