<Layout>
  <Style for="Table">
    <Part name="header" background="{palette.raised}"/>
    <Part name="marker" width="2" background="{palette.accent}"/>
    <Part name="row" radius="0"/>
    <Part name="cell" padding="10 0" justify="center" hit="self"/>
    <Part name="text" padding="0 5"/>
  </Style>
</Layout>
