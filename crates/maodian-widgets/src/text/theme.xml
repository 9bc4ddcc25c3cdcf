<Layout>
  <Style for="Edit RichEdit" background="{palette.sunken}" border="1 {palette.border_strong}" radius="6" padding="10 5"
         color="{palette.text}">
    <When state="hover !focused !read-only" border="1 {palette.text_muted}"/>
    <When state="read-only" background="{palette.surface}" border="1 {palette.border}"/>
    <When state="focused" border="1 {palette.accent}" ring="2 {palette.accent_soft}"/>
    <When state="invalid" border="1 {palette.danger}"/>
    <When state="disabled" background="{palette.surface}" border="1 {palette.border}" color="{palette.text_disabled}"/>
    <When state="!focused"><Part name="selection" opacity="0.6"/></When>
    <Part name="caret" width="1.4" background="{palette.text}"/>
    <Part name="preedit" background="{palette.text}"/>
    <Part name="placeholder" color="{palette.text_muted}" overflow="ellipsis">
      <When state="disabled" color="{palette.text_disabled}"/>
    </Part>
    <Part name="handle" size="20 20" radius="10" background="{palette.accent}"/>
  </Style>
  <Style for="RichText">
    <When state="vertical"><Part name="bar-x" direction="rtl"/></When>
    <When state="can-select" cursor="text"/>
    <When state="disabled" color="{palette.text_disabled}"/>
  </Style>
  <Style for="RichText RichEdit" link-color="{palette.link}"/>
  <Style for="Edit RichText RichEdit">
    <Part name="selection" background="{palette.selection}"/>
    <Part name="handle-start" size="22 22" radius="11 0 11 11" background="{palette.accent}"/>
    <Part name="handle-end" size="22 22" radius="0 11 11 11" background="{palette.accent}"/>
    <Part name="menu" padding="4" radius="8" background="{palette.popup}" border="1 {palette.border}"
          shadow="0 4 16 {palette.shadow}" font-size="15"/>
    <Part name="menu-item" height="30" padding="12 0" radius="4" background="none" border="none" text-align="start">
      <When state="hover" background="{palette.hover}"/>
      <When state="pressed" background="{palette.pressed}"/>
      <When state="disabled" background="none" border="none"/>
    </Part>
  </Style>
</Layout>
