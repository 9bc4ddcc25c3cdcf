<Layout>
  <!-- Its children lie on the dark cover, whatever the palette. -->
  <Style for="TutorialMask" color="white">
    <Part name="hole" ring="2 {palette.warning}"/>
  </Style>
</Layout>
