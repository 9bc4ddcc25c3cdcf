<Layout>
  <Style for="Cooldown" color="white">
    <Part name="sweep" side="center" size="100% 100%" background="#000000b0" fill-from="counterclockwise" hit="none"/>
    <Part name="label" side="center" bold="true" outline="1 black"/>
  </Style>
</Layout>
