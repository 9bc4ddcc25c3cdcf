<Layout version="1">
  <Component name="Plate" title="" health="1.0">
    <Panel pivot="bottom" layout="column" align="center" gap="2">
      <Label text="{title}" font-size="14" color="white" outline="1 #000a"/>
      <Progress size="64 6" max="1" value="{health}"/>
    </Panel>
  </Component>

  <Panel pos="16 16" layout="row" gap="20" padding="16 10" radius="10" background="#182030">
    <Label text="Gold: {player.gold}" color="gold"/>
    <Label text="Potions: {player.potions}"/>
  </Panel>
  <Label side="top" pos="0 24" text="Click the meadow to find coins" color="#182030"/>
  <Button side="bottom-right" pos="-16 -16" size="140 44" text="Attack" on-click="ui.send('attack')"/>
  <RichText id="log" left="16" bottom="chat.top-8" width="320" max-paragraphs="5" color="white" outline="1 #000a"/>
  <Edit id="chat" side="bottom-left" pos="16 -16" size="320 36" placeholder="Say something"
        on-submit="ui.send('say', self.text) self.text = ''"/>

  <Script>
    ui.on("heard", function(line) ui.find("log"):append("[b]You:[/b] " .. ui.escape(line)) end)
  </Script>
</Layout>
