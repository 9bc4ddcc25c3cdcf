<Layout version="1">
  <Palette window="#131519" surface="#1c1f25" raised="#292d36" popup="#24282f" hover="#30353f" pressed="#22262d"
           sunken="#15171c" border="#2c313a" border-strong="#4a5260" text="#dfe3ea" text-muted="#939cab"
           text-disabled="#5a6270" field="#262a32" desk="#0f1114"/>
  <Style for="Screen" font-size="13" color="{palette.text}"/>

  <Style for="Button" padding="10 4" radius="5"/>
  <Style for="Edit" height="26" padding="7 3" radius="5" background="{palette.field}" border="none" menu="@edit-menu">
    <When state="hover !focused !read-only" border="1 {palette.border_strong}"/>
    <When state="focused" background="{palette.sunken}" border="1 {palette.accent}"/>
    <When state="bound" color="{palette.link}"/>
    <Part name="placeholder" color="#6f7887"/>
    <Part name="menu" font-size="13"/>
  </Style>
  <Style for="Dropdown" height="26" padding="7 0 5 0" gap="4" radius="5" background="{palette.field}" border="none">
    <When state="unset" color="#7d8695"/>
    <Part name="arrow" size="14 14"/>
  </Style>
  <Style for="CheckBox"><Part name="box" size="16 16" radius="4"/><Part name="mark" size="14 14"/></Style>
  <Style for="MenuItem" height="26" font-size="13"><Part name="shortcut" font-size="12"/></Style>
  <Style for="Menu"><Part name="list" min-size="220 auto" max-size="auto 660"/></Style>
  <Style for="Tooltip"><When state="!bare" font-size="12" padding="8 5"/></Style>
  <Style for="Tabs">
    <Part name="strip" height="32" gap="0" padding="4 0"/>
    <Part name="tab" padding="9 0" radius="0"><When state="hover" background="none"/></Part>
    <Part name="indicator" size="100%-18 2"/>
  </Style>
  <Style name="documents" background="{palette.surface}">
    <Part name="strip" padding="0"/>
    <Part name="tab" padding="12 0 6 0"><When state="selected" background="{palette.raised}"/></Part>
    <Part name="indicator" size="100% 2" radius="0"/>
    <When if="{focused_panel ~= 'canvas'}"><Part name="indicator" background="{palette.border_strong}"/></When>
  </Style>

  <Style name="muted" color="{palette.text_muted}" wrap="false" overflow="ellipsis"/>
  <Style name="cut" width="0" grow="1" wrap="false" overflow="ellipsis"/>
  <Style name="heading" bold="true" wrap="false"/>
  <Style name="hint" side="center" width="100%-48" text-align="center" color="{palette.text_disabled}"/>
  <Style name="bar" dock="top" height="38" layout="row" align="center" gap="4" padding="8 0"/>
  <Style name="rule" size="1 16" background="{palette.border_strong}" opacity="0.6"/>
  <Style name="line" layout="row" align="center" gap="8" padding="10 0" hit="self">
    <When state="hover" background="{palette.raised}"/>
  </Style>
  <Style name="code" height="auto" multiline="true" wrap="false" undo="false" indent="  " radius="0" padding="12 8"
         background="{palette.sunken}" line-height="1.5">
    <When state="focused" border="none" ring="none"/>
    <When state="hover" border="none"/>
  </Style>
  <Style name="action" height="30" min-size="84 auto" background="{palette.hover}"><When state="hover" background="{palette.border_strong}"/></Style>
  <Style name="small" height="26"/>
  <Style name="tool" size="28 28" padding="0" background="none" color="{palette.text_muted}" tab-index="-1">
    <When state="hover" background="{palette.hover}" color="{palette.text}"/>
    <When state="on" background="{palette.accent_soft}" color="{palette.link}"/>
    <When state="disabled" color="{palette.text_disabled}"/>
  </Style>
  <Style name="floating" radius="10" background="{palette.popup}" border="1 {palette.border_strong}" shadow="0 12 32 #000a"/>
</Layout>
