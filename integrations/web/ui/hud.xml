<Layout version="1">
  <Panel id="hero" pos="16 16" layout="row" gap="12" padding="12" align="center" radius="10"
         background="#10141cc0" backdrop="blur(8)">
    <Image id="portrait" src="host:portrait" size="64 64"/>
    <Panel layout="column" gap="6">
      <Label id="title" text="{engine} · 青莲剑客" font-size="18"/>
      <Progress size="200 18" max="100" value="{player.health}" text="{player.health} / 100" font-size="12"/>
      <Label text="The game heard: presses {seen.presses}, keys {seen.keys}, wheel {seen.turns}" font-size="12"/>
    </Panel>
  </Panel>

  <Panel side="bottom" pos="0 -16" layout="row" gap="8" padding="10" radius="10" background="#10141cc0" backdrop="blur(8)">
    <Edit id="chat" size="220 36" placeholder="Say something 说点什么" on-submit="ui.send('say', self.text); self.text = ''"/>
    <Button id="drink" size="140 36" text="Drink a potion" enabled="{player.health ~= 100}" on-click="ui.send('drink', 25)"/>
  </Panel>

  <Label id="said" side="bottom" pos="0 -84" text="{said}" font-size="22" outline="2 #000000c0"/>
</Layout>
