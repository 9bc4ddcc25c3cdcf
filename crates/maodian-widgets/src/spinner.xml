<Layout>
  <Style for="Spinner" size="120 32" radius="6" background="{palette.sunken}" border="1 {palette.border}">
    <Part name="less" shape="minus" dock="left" width="30" padding="8" radius="6 0 0 6" hit="self" color="{palette.text_muted}">
      <When state="hover" background="{palette.hover}" color="{palette.text}"/>
      <When state="pressed" background="{palette.pressed}"/>
      <When state="disabled" background="none" color="{palette.text_disabled}"/>
    </Part>
    <Part name="more" shape="plus" dock="right" width="30" padding="8" radius="0 6 6 0" hit="self" color="{palette.text_muted}">
      <When state="hover" background="{palette.hover}" color="{palette.text}"/>
      <When state="pressed" background="{palette.pressed}"/>
      <When state="disabled" background="none" color="{palette.text_disabled}"/>
    </Part>
    <Part name="field" dock="fill" padding="2 0" text-align="center" background="none" border="none" ring="none"/>
    <When state="hover" border="1 {palette.border_strong}"/>
    <When state="focused" border="1 {palette.accent}" ring="2 {palette.accent_soft}"/>
    <When state="disabled" border="1 {palette.border}"/>
  </Style>
</Layout>
