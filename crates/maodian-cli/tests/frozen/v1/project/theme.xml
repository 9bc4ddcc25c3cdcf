<Layout version="1">
  <Style for="Button" radius="0"/>
</Layout>
