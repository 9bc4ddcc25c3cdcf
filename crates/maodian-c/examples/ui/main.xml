<Layout version="1">
  <Progress pos="24 24" size="240 24" max="100" value="{player.health}" text="{player.health} / 100"/>
  <Button id="drink" pos="24 64" size="240 36" text="Drink a potion" on-click="host.heal(25)"/>
  <RichText id="log" left="24" right="-24" top="120" bottom="chat.top-8"/>
  <Edit id="chat" left="24" right="-24" bottom="-24" height="36" placeholder="Say something"
        on-submit="ui.send('say', self.text) self.text = ''"/>
  <Script>
    ui.on("heard", function(line) ui.find("log"):append("[b]You:[/b] " .. ui.escape(line)) end)
  </Script>
</Layout>
