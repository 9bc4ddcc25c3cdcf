<Layout>
  <Style for="Tree">
    <Part name="row" justify="center"/>
    <Part name="text" padding="2 0"/>
    <Part name="arrow" side="left" size="24 100%" padding="4 0" hit="self" shape="right" color="{palette.text_muted}">
      <When state="expanded" shape="down"/>
      <When state="hover" color="{palette.text}"/>
    </Part>
  </Style>
</Layout>
