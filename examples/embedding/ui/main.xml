<Layout version="1">
  <Progress id="health" pos="24 24" size="240 24" max="100" value="{player.health}" text="{player.health} / 100"/>
  <Button id="drink" side="bottom" pos="0 -24" size="160 40" text="Drink a potion"
          enabled="{player.health ~= 100}" on-click="ui.send('drink', 25)"/>
</Layout>
