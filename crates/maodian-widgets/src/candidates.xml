<Layout>
  <Style for="ImeCandidates" layout="row" wrap="true" align="center" gap="2" padding="4" max-size="100% auto" radius="8"
         font-size="17" color="{palette.text}" background="{palette.popup}" border="1 {palette.border_strong}"
         shadow="0 4 12 {palette.shadow}">
    <Part name="candidate" layout="row" align="center" gap="5" height="30" padding="8 0" radius="5">
      <Part name="number" font-size="13" wrap="false" opacity="0.75"/>
      <Part name="label" wrap="false"/>
      <When state="selected" background="{palette.accent}" color="{palette.on_accent}"/>
    </Part>
    <Part name="pager" padding="8 4" font-size="12" wrap="false" color="{palette.text_muted}"/>
    <When state="long" layout="column" wrap="false" align="stretch">
      <Part name="candidate" gap="8"/>
    </When>
  </Style>
</Layout>
