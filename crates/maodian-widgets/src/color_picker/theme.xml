<Layout>
  <Style for="ColorPicker" width="220" layout="column">
    <Part name="panel" layout="column" gap="6" direction="ltr"/>
    <Part name="square" height="132" grow="1" radius="6" cursor="crosshair">
      <When state="focus-visible" ring="2 {palette.link}"/>
      <When state="engaged" ring="2 {palette.warning}"/>
    </Part>
    <Part name="wash" side="center" size="100% 100%" radius="5"/>
    <Part name="cursor" side="top-left" pivot="center" size="16 16" radius="50%" border="2 white" shadow="0 1 3 #0008"/>
    <Part name="hue" size="auto 24">
      <Part name="track" height="10" background="none"/>
      <Part name="fill" visible="false"/>
    </Part>
    <Part name="opacity" size="auto 24">
      <Part name="track" height="10" background="none"/>
      <Part name="fill" visible="false"/>
    </Part>
    <Part name="band" top="0" bottom="0" z="-1">
      <When state="first" radius="3 0 0 3"/>
      <When state="last" radius="0 3 3 0"/>
      <When state="whole" left="0" right="0" radius="3"/>
    </Part>
    <Part name="checker" shape="checker" side="center" size="100% 100%" padding="1" radius="3" background="white" color="#c4c7cc"/>
    <Part name="swatch" side="center" size="100%-8 100%-8" radius="3"/>
    <Part name="code" size="auto 32"/>
    <When state="compact" size="56 32" radius="6" background="{palette.raised}" border="1 {palette.border}">
      <Part name="panel" side="bottom-left" pivot="top-left" pos="0 4" width="244" padding="12" keep-on-screen="true" radius="8"
            color="{palette.text}" background="{palette.popup}" border="1 {palette.border}" shadow="0 6 16 {palette.shadow}"/>
    </When>
    <When state="disabled" opacity="0.45"/>
  </Style>
</Layout>
