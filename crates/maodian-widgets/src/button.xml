<Layout>
  <Style for="Button" background="{palette.raised}" radius="6" padding="14 5">
    <When state="hover" background="{palette.hover}"/>
    <When state="pressed" background="{palette.pressed}" tint="#d8d8d8"/>
    <When state="checked" background="{palette.accent}" color="{palette.on_accent}"/>
    <When state="checked hover" background="{palette.accent_hover}"/>
    <When state="focus-visible" ring="2 {palette.accent}"/>
    <When state="disabled" color="{palette.text_disabled}" grey="true"/>
  </Style>
</Layout>
