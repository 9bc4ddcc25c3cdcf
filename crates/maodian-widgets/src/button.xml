<Layout>
  <Style for="Button" background="{palette.raised}" radius="6" padding="14 5">
    <When state="hover" background="{palette.hover}"/>
    <When state="pressed" background="{palette.pressed}" tint="#d8d8d8"/>
    <When state="checked" background="{palette.accent}" color="{palette.on_accent}"/>
    <When state="checked hover" background="{palette.accent_hover}"/>
    <When state="focus-visible" ring="2 {palette.link}"/>
    <When state="disabled" background="#88888820" color="{palette.text_disabled}" grey="true"/>
  </Style>

  <Style name="primary" for="Button" background="{palette.accent}" color="{palette.on_accent}">
    <When state="hover" background="{palette.accent_hover}"/>
    <When state="pressed" background="{palette.accent_pressed}"/>
    <When state="disabled" background="#88888820" color="{palette.text_disabled}"/>
  </Style>
  <Style name="danger" for="Button" background="{palette.danger}" color="white">
    <When state="hover" tint="#ececec"/>
    <When state="pressed" tint="#d0d0d0"/>
    <When state="disabled" background="#88888820" color="{palette.text_disabled}"/>
  </Style>
  <Style name="ghost" for="Button" background="none">
    <When state="hover" background="{palette.hover}"/>
    <When state="pressed" background="{palette.pressed}"/>
    <When state="checked" background="{palette.accent_soft}" color="{palette.link}"/>
  </Style>
</Layout>
