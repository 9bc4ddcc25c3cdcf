<Layout version="1">
  <Style name="menu" side="center" width="300" layout="column" gap="10" padding="24"/>
  <Style name="item" height="40"/>

  <Panel pos="16 16" layout="row" gap="14" align="center" padding="16 8" radius="10" background="#0008">
    <Label text="{settings.name}" color="{palette.text_muted}"/>
    <Label text="{game.score}" font-size="26" bold="true" color="gold"/>
    <Progress size="120 12" max="{game.most_lives}" value="{game.lives}"/>
  </Panel>
  <Button side="top-right" pos="-16 16" size="44 44" tooltip="Pause" on-click="ui.data.menu = 'pause'">
    <Icon name="pause" side="center" size="20 20"/>
  </Button>
  <Label side="bottom" pos="0 -20" text="Click the lanterns before they fly away" visible="{game.score == 0}" outline="1 #0008"/>

  <Dialog style="menu" title="Paused" modal="true" closable="true" visible="{menu == 'pause'}" on-close="ui.data.menu = nil">
    <Button style="item" text="Resume" on-click="ui.data.menu = nil"/>
    <Button style="item" text="Settings" on-click="ui.data.menu = 'settings'"/>
    <Button style="item" text="Quit" on-click="ui.send('quit')"/>
  </Dialog>

  <Dialog style="menu" title="Settings" modal="true" closable="true" visible="{menu == 'settings'}" on-close="ui.data.menu = 'pause'">
    <Label text="Name"/>
    <Edit text="{settings.name}" max-length="16"/>
    <Label text="Speed: {settings.speed}"/>
    <Slider width="100%" min="0.5" max="3" step="0.5" value="{settings.speed}"/>
    <CheckBox text="Stars" checked="{settings.stars}"/>
    <Button style="item" text="Back" on-click="ui.data.menu = 'pause'"/>
  </Dialog>

  <Dialog style="menu" title="The lanterns are gone" modal="true" visible="{game.lives == 0}">
    <Label text="You caught {game.score}." text-align="center"/>
    <Button style="item" text="Play again" on-click="ui.send('restart')"/>
  </Dialog>

  <Script>ui.data.settings = { name = "Player", speed = 1, stars = true }</Script>
</Layout>
