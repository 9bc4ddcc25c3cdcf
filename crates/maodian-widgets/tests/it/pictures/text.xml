<Layout version="1">
  <Panel size="100% 100%" background="{palette.window}" layout="grid" columns="2" gap="12" padding="14" align="start">
    <Label width="200" text="A label wraps at its width, in Chinese too: 你好，你好。"/>
    <Label text="Outlined" font-size="28" bold="true" color="gold" outline="2 black" shadow="0 2 3 #0008"/>
    <Label text="This label is too long for its one line" wrap="false" overflow="ellipsis" width="200"/>
    <RichText width="200" markup="[b]Bold[/b], [i]slanted[/i], [u]lined[/u] and [color=tomato]red[/color]"/>
    <Edit id="selected" text="Some text" blink="0"/>
    <Edit placeholder="Account"/>
    <Edit text="secret" password="true"/>
    <Edit text="Disabled" enabled="false"/>
    <Edit multiline="true" text="Several&#10;lines of text that wrap where they must"/>
    <RichEdit markup="A [b]rich[/b] field"/>
  </Panel>
</Layout>
