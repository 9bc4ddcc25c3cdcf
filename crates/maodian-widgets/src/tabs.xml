<Layout>
  <Style for="Tabs">
    <Part name="strip" dock="top" height="38" layout="row" gap="4" scroll-bars="never" scroll-axes="horizontal" ring="none"/>
    <Part name="rule" dock="top" height="1" background="{palette.border}"/>
    <Part name="body" dock="fill"/>
    <Part name="tab" layout="row" align="center" gap="6" padding="12 0" radius="6 6 0 0" hit="self" color="{palette.text_muted}">
      <When state="hover" color="{palette.text}" background="{palette.hover}"/>
      <When state="selected" color="{palette.text}"/>
      <When state="disabled" color="{palette.text_disabled}" background="none"/>
    </Part>
    <Part name="icon" size="16 16"/>
    <Part name="label" wrap="false"/>
    <Part name="close" shape="cross" size="18 18" padding="3" radius="4" hit="self">
      <When state="hover" background="{palette.pressed}"/>
    </Part>
    <Part name="indicator" side="bottom" size="100%-16 2" radius="1" background="{palette.accent}"/>
    <When state="bottom">
      <Part name="strip" dock="bottom"/>
      <Part name="rule" dock="bottom"/>
      <Part name="tab" radius="0 0 6 6"/>
      <Part name="indicator" side="top"/>
    </When>
    <When state="vertical">
      <Part name="strip" dock="left" size="160 auto" layout="column" gap="2" padding="8" scroll-axes="vertical"/>
      <Part name="rule" dock="left" size="1 auto"/>
      <Part name="tab" height="36" gap="10" radius="6"/>
      <Part name="indicator" side="left" size="3 100%-16"/>
    </When>
    <When state="right"><Part name="strip" dock="right"/><Part name="rule" dock="right"/></When>
    <When state="focus-visible">
      <Part name="indicator" side="center" size="100%-2 100%-2" radius="6" background="none" border="2 {palette.link}"/>
    </When>
  </Style>
</Layout>
