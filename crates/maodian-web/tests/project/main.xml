<Layout version="1">
  <Panel id="bar" size="100 40" background="red">
    <Button id="buy" size="60 40" background="red" border="0" radius="0" on-click="ui.send('bought', host.price(3)); ui.sound('coin')"/>
  </Panel>
  <Panel pos="100 0" size="40 40" background="blue" effects="blur(1)"/>
  <Image id="picture" pos="140 0" size="40 40"/>
  <Edit id="field" pos="0 50" size="100 30"/>
  <Label id="text" pos="0 90" font-size="20" color="white" text="{text}"/>
  <Script>function twice(number) return number * 2 end</Script>
</Layout>
