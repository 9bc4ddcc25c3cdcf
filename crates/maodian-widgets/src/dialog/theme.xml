<Layout>
  <Style for="Dialog" radius="10" color="{palette.text}" background="{palette.surface}" border="1 {palette.border}"
         shadow="0 10 24 {palette.shadow}">
    <Part name="title-bar" dock="top" height="40" layout="row" align="center" gap="8" padding="16 0 6 0" hit="self"/>
    <Part name="title" grow="1" bold="true" wrap="false" overflow="ellipsis"/>
    <Part name="close" shape="cross" size="28 28" padding="6" radius="6" hit="self" color="{palette.text_muted}">
      <When state="hover" background="{palette.hover}" color="{palette.text}"/>
      <When state="pressed" background="{palette.pressed}"/>
    </Part>
    <Part name="body" dock="fill"/>
    <Part name="grip" shape="grip" side="bottom-right" size="20 20" padding="2" thickness="1" hit="self"
          cursor="resize-nwse" color="{palette.text_muted}"/>
  </Style>
</Layout>
