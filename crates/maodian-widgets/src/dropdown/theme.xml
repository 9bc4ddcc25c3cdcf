<Layout>
  <Style for="Dropdown" size="160 32" layout="row" align="center" gap="8" padding="12 0 8 0" radius="6"
         background="{palette.raised}" border="1 {palette.border}">
    <Part name="icon" size="16 16"/>
    <Part name="label" width="0" grow="1" wrap="false" overflow="ellipsis"/>
    <Part name="arrow" shape="down" color="{palette.text_muted}"/>
    <Part name="list" side="bottom-left" pivot="top-left" pos="0 4" keep-on-screen="true" min-size="100% auto" max-size="auto 293"
          layout="column" padding="4" radius="8" color="{palette.text}" background="{palette.popup}" border="1 {palette.border}"
          shadow="0 6 16 {palette.shadow}"/>
    <When state="empty"><Part name="label" color="{palette.text_muted}"/></When>
    <When state="hover" background="{palette.hover}"/>
    <When state="open" background="{palette.raised}" border="1 {palette.accent}"><Part name="arrow" shape="up"/></When>
    <When state="focus-visible" ring="2 {palette.link}"/>
    <When state="disabled" opacity="0.45"/>
  </Style>
</Layout>
