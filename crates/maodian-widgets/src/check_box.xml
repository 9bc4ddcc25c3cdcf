<Layout>
  <Style for="CheckBox" layout="row" align="center" gap="8" min-size="auto 24" radius="4">
    <Part name="box" size="18 18" radius="5" background="{palette.sunken}" border="1 {palette.border_strong}"/>
    <Part name="mark" side="center" size="16 16" thickness="2" color="{palette.on_accent}"/>
    <When state="hover"><Part name="box" border="1 {palette.text_muted}"/></When>
    <When state="checked">
      <Part name="box" background="{palette.accent}" border="none"/>
      <Part name="mark" shape="check"/>
    </When>
    <When state="mixed">
      <Part name="box" background="{palette.accent}" border="none"/>
      <Part name="mark" shape="minus"/>
    </When>
    <When state="pressed"><Part name="box" ring="3 {palette.accent_soft}"/></When>
    <When state="focus-visible"><Part name="box" ring="2 {palette.link}"/></When>
    <When state="disabled" opacity="0.45"/>
  </Style>

  <Style name="switch">
    <Part name="box" size="36 20" radius="50%" background="{palette.border_strong}" border="none"/>
    <Part name="mark" shape="none" side="left" pos="2 0" size="16 16" radius="50%" background="white" shadow="0 1 2 #0004"/>
    <When state="hover"><Part name="box" border="none"/></When>
    <When state="checked">
      <Part name="box" background="{palette.accent}"/>
      <Part name="mark" shape="none" pos="18 0"/>
    </When>
  </Style>

  <Style for="Radio" layout="row" align="center" gap="8" min-size="auto 24" radius="4">
    <Part name="box" size="18 18" radius="50%" background="{palette.sunken}" border="1 {palette.border_strong}"/>
    <Part name="mark" side="center" size="100% 100%" color="{palette.on_accent}"/>
    <When state="hover"><Part name="box" border="1 {palette.text_muted}"/></When>
    <When state="checked">
      <Part name="box" background="{palette.accent}" border="none"/>
      <Part name="mark" shape="dot"/>
    </When>
    <When state="pressed"><Part name="box" ring="3 {palette.accent_soft}"/></When>
    <When state="focus-visible"><Part name="box" ring="2 {palette.link}"/></When>
    <When state="disabled" opacity="0.45"/>
  </Style>
</Layout>
