<Layout>
  <Style for="MenuBar" layout="row" align="center" gap="2" padding="4"/>

  <Style for="MenuItem" layout="row" align="center" gap="8" height="30" padding="8 0" radius="5">
    <Part name="gutter" size="16 16"/>
    <Part name="mark" side="center" color="{palette.link}" thickness="1.75"/>
    <Part name="icon" side="center" size="16 16" color="{palette.text_muted}"/>
    <Part name="label" grow="1" wrap="false"/>
    <Part name="shortcut" padding="20 0 0 0" font-size="13" wrap="false" color="{palette.text_muted}"/>
    <Part name="arrow" visible="false" shape="right" size="14 14" color="{palette.text_muted}"/>
    <When state="checked"><Part name="mark" shape="check"/><Part name="icon" opacity="0"/></When>
    <When state="selected" background="{palette.hover}"/>
    <When state="pressed" background="{palette.pressed}"/>
    <When state="disabled" color="{palette.text_disabled}">
      <Part name="icon" color="{palette.text_disabled}"/>
      <Part name="shortcut" color="{palette.text_disabled}"/>
    </When>
  </Style>

  <Style for="Separator" height="9"><Part name="line" side="center" size="100% 1" background="{palette.border}"/></Style>

  <Style for="Menu" layout="column" padding="4" radius="6">
    <Part name="title" dock="fill" height="32" padding="12 0" radius="6" background="{palette.raised}" border="1 {palette.border}">
      <Part name="gutter" visible="false"/>
      <Part name="arrow" visible="true" shape="down"/>
      <When state="in-bar"><Part name="arrow" visible="false"/></When>
      <When state="nested"><Part name="gutter" visible="true"/><Part name="arrow" shape="right"/></When>
      <When state="with-icon"><Part name="gutter" visible="true"/></When>
      <When state="hover" background="{palette.hover}"/>
    </Part>
    <Part name="list" side="bottom-left" pivot="top-left" pos="0 4" keep-on-screen="true" min-size="180 auto" max-size="auto 560"
          radius="8" color="{palette.text}" background="{palette.popup}" border="1 {palette.border}" shadow="0 6 16 {palette.shadow}"/>
    <When state="in-bar">
      <Part name="title" height="28" padding="10 0" background="none" border="none"/>
    </When>
    <When state="nested">
      <Part name="title" height="30" padding="8 0" radius="5" background="none" border="none"/>
      <Part name="list" side="top-right" pos="2 -4"/>
    </When>
    <When state="selected"><Part name="title" background="{palette.hover}"/></When>
    <When state="open"><Part name="title" background="{palette.hover}"/></When>
    <When state="focus-visible"><Part name="title" ring="2 {palette.link}"/></When>
  </Style>

  <Style for="ContextMenu" layout="column" padding="4">
    <Part name="list" keep-on-screen="true" min-size="180 auto" max-size="auto 560"
          radius="8" color="{palette.text}" background="{palette.popup}" border="1 {palette.border}" shadow="0 6 16 {palette.shadow}"/>
  </Style>
</Layout>
