<Layout>
  <Style for="ScrollView List Tree Table">
    <Part name="refresh" size="24 24" radius="50%" border="2 {palette.border_strong}">
      <When state="ready" border="2 {palette.accent}"/>
    </Part>
    <Part name="refresh-dot" side="top" pos="0 -3" size="8 8" radius="50%" background="{palette.accent}"/>
    <When state="needs-focus" focusable="true"/>
  </Style>
  <Style for="ScrollView">
    <When state="zoomable" scroll-drag="always"/>
    <When state="zoom-needs-focus" focusable="true"/>
    <When state="focus-visible" ring="2 {palette.accent}"/>
  </Style>
</Layout>
