<Layout>
  <Style for="Tooltip">
    <When state="!bare" padding="10 6" max-size="360 auto" radius="6" font-size="14" background="{palette.popup}"
          border="1 {palette.border_strong}" shadow="0 4 12 {palette.shadow}"/>
  </Style>
  <Style for="DragGhost" opacity="0.85"/>
</Layout>
