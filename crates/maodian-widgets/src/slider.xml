<Layout>
  <Style for="Slider" size="160 32" radius="6">
    <Part name="track" side="center" size="100%-18 4" radius="50%" background="{palette.border_strong}"/>
    <Part name="fill" side="center" size="100% 100%" radius="50%" background="{palette.accent}"/>
    <Part name="thumb" side="left" pivot="center" size="18 18" radius="50%" background="white"
          border="1 #0003" shadow="0 1 3 #0005"/>
    <When state="vertical" size="32 160">
      <Part name="track" size="4 100%-18"/>
      <Part name="fill" fill-from="bottom"/>
      <Part name="thumb" side="bottom"/>
    </When>
    <When state="hover"><Part name="thumb" ring="4 {palette.accent_soft}"/></When>
    <When state="pressed"><Part name="thumb" ring="6 {palette.accent_soft}"/></When>
    <When state="focus-visible"><Part name="thumb" ring="3 {palette.accent}"/></When>
    <When state="disabled" opacity="0.45"/>
  </Style>
</Layout>
