<Layout version="1">
  <Panel size="100% 100%" background="{palette.window}"/>
  <Label pos="24 22" font-size="20" bold="true" text="{player.name}"/>
  <Progress pos="24 58" size="208 20" max="100" value="{player.health}" text="{player.health} / 100"/>

  <!-- A type of the engine's own. -->
  <Radar side="top-right" pos="-24 24" bearing="{player.bearing}" blips="{player.enemies}"/>

  <!-- The engine's sparks fly in front of the card, and behind the badge. -->
  <Panel left="24" right="-24" top="148" height="112" radius="10" background="{palette.raised}">
    <Panel id="sparks" size="100% 100%" host-draw="true"/>
    <Panel side="center" size="148 44" radius="22" background="{palette.accent}">
      <Label side="center" font-size="18" bold="true" color="{palette.on_accent}" text="Level {player.level}"/>
    </Panel>
  </Panel>

  <!-- The engine streams these textures. -->
  <Repeat left="24" right="-24" top="280" height="56" layout="row" gap="8" items="{player.bag}">
    <Panel size="56 56" radius="8" background="{palette.raised}">
      <Image side="center" size="40 40" src="host:{item}"/>
    </Panel>
  </Repeat>
</Layout>
