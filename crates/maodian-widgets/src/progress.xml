<Layout>
  <Style for="Progress" size="160 8" radius="4" background="{palette.border}">
    <Part name="fill" side="center" size="100% 100%" radius="4" background="{palette.accent}"/>
    <Part name="label" side="center" font-size="13"/>
    <When state="labelled" height="20" background="{palette.border_strong}">
      <Part name="label" color="white" shadow="0 1 2 #0008"/>
    </When>
    <When state="disabled" opacity="0.45"/>
  </Style>
</Layout>
