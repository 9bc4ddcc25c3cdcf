<Layout>
  <Style for="Joystick" size="128 128">
    <Part name="base" side="center" size="128 128" radius="50%" background="#80889933" border="1 {palette.border_strong}"/>
    <Part name="knob" side="center" size="52 52" radius="50%" background="#f4f6fa" border="1 #0002" shadow="0 2 6 #0005"/>
    <When state="pressed"><Part name="base" background="{palette.accent_soft}" border="1 {palette.accent}"/></When>
    <When state="focus-visible"><Part name="base" ring="2 {palette.accent}"/></When>
    <When state="engaged"><Part name="knob" ring="3 {palette.accent}"/></When>
    <When state="disabled" opacity="0.45"/>
  </Style>
</Layout>
