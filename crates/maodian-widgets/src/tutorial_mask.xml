<Layout>
  <Style for="TutorialMask">
    <Part name="hole" ring="2 {palette.warning}"/>
  </Style>
</Layout>
