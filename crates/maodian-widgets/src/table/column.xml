<Layout>
  <Style for="Column" align="center" gap="2" padding="10 0" color="{palette.text_muted}">
    <Part name="label" wrap="false" overflow="ellipsis" max-size="100% auto"/>
    <Part name="arrow" size="12 12" shape="up" visible="false" color="{palette.accent}"/>
    <Part name="grip" side="right" pos="4 0" size="9 100%" hit="self" cursor="resize-ew"/>
    <Part name="line" side="center" size="1 50%" background="{palette.border_strong}" opacity="0.6"/>
    <When state="can-sort hover" color="{palette.text}" background="{palette.hover}"/>
    <When state="sorted" color="{palette.text}">
      <Part name="label" max-size="100%-14 auto"/>
      <Part name="arrow" visible="true"/>
    </When>
    <When state="descending"><Part name="arrow" shape="down"/></When>
    <When state="moving" color="{palette.text}" background="{palette.hover}" opacity="0.9"/>
    <When state="focus-visible" border="2 {palette.accent}" radius="4"/>
  </Style>
</Layout>
