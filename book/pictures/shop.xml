<Layout version="1">
  <Component name="Item" icon="" caption="">
    <Image src="frames/window.webp" slice="28" size="120 130">
      <Image src="{icon}" side="top" pos="0 20" size="56 56"/>
      <Label text="{caption}" side="bottom" pos="0 -22"/>
    </Image>
  </Component>
  <Image id="shop" page="buy" src="frames/window.webp" slice="28" pos="130 40" size="460 330">
    <!-- pages: buy, sell, repair -->
    <Label id="title" text="Shop" side="top" pos="0 22" font-size="28"><When if-page="sell" text="Sell"/></Label>
    <Item id="elixir" pages="buy" icon="items/elixir.webp" caption="Elixir" left="34" top="title.bottom+20">
      <Tooltip><Label id="tip" text="Restores 400 health"/></Tooltip>
    </Item>
    <Item id="sword" pages="buy" icon="items/iron_sword.webp" caption="Iron sword" left="elixir.right+16" top="elixir.top"/>
    <Item id="crown" pages="buy sell" icon="items/moon_crown.webp" caption="Moon crown" right="-34" top="title.bottom+20"/>
    <Button id="buy" text="Buy" side="bottom" pos="0 -30" size="180 44" background="frames/button.webp" slice="16 0"
            radius="0" color="#3a2608" bold="true"
            on-click="ui.sound('coins'); ui.send('buy'); ui.find('shop').page = 'sell'"/>
    <Timeline name="open">
      <Track property="opacity"><Key at="0" value="0"/><Key at="0.2s" value="1"/></Track>
      <Track target="elixir" property="scale"><Key at="0.2s" value="0"/><Key at="0.5s" value="1" easing="out-back"/></Track>
      <Track target="sword" property="scale"><Key at="0.3s" value="0"/><Key at="0.6s" value="1" easing="out-back"/></Track>
      <Cue at="0.2s" sound="whoosh"/>
      <Cue at="0.8s" name="opened"/>
    </Timeline>
  </Image>
</Layout>
