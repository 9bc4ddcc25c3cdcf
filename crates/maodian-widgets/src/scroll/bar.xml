<Layout>
  <Style for="ScrollBar" padding="3">
    <Part name="thumb" radius="50%" background="{palette.text_muted}" tint="#ffffff70">
      <When state="dragged" tint="white"/>
    </Part>
    <Part name="back" size="10 10" hit="self" shape="up" color="{palette.text_muted}">
      <When state="horizontal" shape="left"/>
      <When state="hover" color="{palette.text}"/>
    </Part>
    <Part name="forward" size="10 10" hit="self" shape="down" color="{palette.text_muted}">
      <When state="horizontal" shape="right"/>
      <When state="hover" color="{palette.text}"/>
    </Part>
    <When state="hover" padding="2"><Part name="thumb" tint="#ffffffc0"/></When>
    <When state="disabled"><Part name="thumb" tint="#ffffff30"/></When>
  </Style>
</Layout>
