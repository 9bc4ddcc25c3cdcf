<Layout version="1">
  <Panel size="100% 100%" layout="column" gap="10" padding="20" radius="16" background="#4a3222" border="4 #c8a060">
    <Label text="Potions" font-size="30" bold="true" color="#ffe9b8" text-align="center"/>
    <Label text="You have {player.gold} gold." font-size="18" text-align="center"/>
    <Button grow="1" font-size="22" text="Buy for 10" enabled="{player.gold >= 10}" on-click="ui.send('buy', 10)"/>
  </Panel>
</Layout>
