<?xml version="1.0" encoding="UTF-8"?>
<!-- Unit frames, the map, the quest and the menu. -->
<Layout version="1">
  <Import src="../parts/prompts.xml"/>

  <!-- A pale trail follows the bar down, so that a hit can be read. -->
  <Component name="Bar" value="0" max="1" paint="linear-gradient(180deg, #ff8468, #c22f30)" has-text="true">
    <Panel height="16" radius="4" background="#0a101cd8" border="1 #00000080">
      <Image side="center" size="100%-2 100%-2" radius="3" background="#ffe9c080" fill="{value / max}" transition="fill 0.5s ease-in 0.2s"/>
      <Image side="center" size="100%-2 100%-2" radius="3" background="{paint}" fill="{value / max}" transition="fill 0.1s"/>
      <Label text="{thousands(value)} / {thousands(max)}" visible="{has_text}" side="center" font-size="11" bold="true" outline="1 #000a" color="white"/>
    </Panel>
  </Component>

  <Component name="Level" level="1">
    <Label text="{level}" size="26 26" radius="50%" text-align="center" font-size="12" bold="true"
           background="#101828" border="1.5 {palette.gold}" color="{palette.gold}"/>
  </Component>

  <Component name="MenuButton" icon="" text="" action="">
    <Button size="46 46" radius="50%" background="linear-gradient(180deg, #2c3e60, #101828)" border="1.5 #c9a358" shadow="0 2 6 #0007"
            color="{palette.gold}" tooltip="{text}">
      <When state="hover" background="linear-gradient(180deg, #435c8c, #1a2740)" color="white"/>
      <When state="pressed" scale="0.92"/>
      <Icon name="{icon}" side="center" size="22 22"/>
      <Label text="{text}" side="bottom" pivot="top" pos="0 1" width="48" text-align="center" overflow="shrink"
             style="over-world" font-size="12" color="{palette.cream}"/>
      <Prompt action="{action}" side="top-right" pos="7 -7" scale="0.8"/>
    </Button>
  </Component>

  <Panel id="hud" left="safe.left" top="safe.top" right="safe.right" bottom="safe.bottom" color="{palette.cream}" filter="smooth">
    <Panel id="player" pos="14 10" size="300 84">
      <Panel left="44" right="0" side="left" layout="column" gap="3" padding="44 5 12 9" radius="0 12 12 0" background="{palette.glass}"
             border="1 #e2b76240">
        <Panel layout="row" align="center" gap="4">
          <Label text="{units[1].name}" width="0" grow="1" bold="true" wrap="false" overflow="ellipsis"/>
          <Icon name="swords" size="13 13" color="{palette.gold}"/>
          <Label id="power" text="{thousands(hero.power)}" font-size="13" bold="true" color="{palette.gold}"/>
        </Panel>
        <Bar value="{units[1].health}" max="{units[1].max_health}" paint="linear-gradient(180deg, #7fe89a, #22964e)"/>
        <Bar value="{hero.spirit}" max="{hero.max_spirit}" height="14" paint="linear-gradient(180deg, #74c8ff, #2a62cc)"/>
      </Panel>
      <Portrait><Level level="{units[1].level}" side="bottom-left" pos="0 -2"/></Portrait>
    </Panel>

    <Repeat id="party" items="{party}" to="player" side="bottom-left" pivot="top-left" pos="8 10" gap="6">
      <Panel size="170 48" cursor="hand" on-click="ui.post('choose', item)">
        <Panel left="24" right="0" side="left" layout="column" gap="2" padding="28 3 10 7" radius="0 8 8 0" background="{palette.glass}">
          <Label text="{msg('unit-name', {kind = units[item].kind})}" font-size="13"/>
          <Bar value="{units[item].health}" max="{units[item].max_health}" height="8" has-text="false" paint="#4cc878"/>
        </Panel>
        <Portrait face="{units[item].kind}" size="48 48"/>
      </Panel>
    </Repeat>

    <Panel id="target" left="player.right+44" top="18" size="290 68" visible="{target ~= nil}">
      <Panel left="0" right="-34" side="left" layout="column" gap="3" padding="12 5 38 9" radius="12 0 0 12" background="{palette.glass}"
             border="1 #e2b76240">
        <Label id="target_name" text="{units[target].name or msg('unit-name', {kind = units[target].kind or 'hero'})}" bold="true"
               text-align="end" color="{sides[units[target].side]}"/>
        <Bar value="{units[target].health}" max="{units[target].max_health}"/>
      </Panel>
      <Portrait face="{units[target].kind}" side="right" size="68 68">
        <Level level="{units[target].level}" side="bottom-right" pos="6 0"/>
      </Portrait>
    </Panel>

    <Panel id="map" side="top-right" pos="-12 8" size="172 172">
      <Image src="/art/map.webp" side="center" size="156 156" radius="50%" cursor="hand" tooltip="@atlas" on-click="ui.post('toggle', 'atlas')"/>
      <Repeat id="marks" items="{units}" hit="none" layout="none" side="center" size="0 0">
        <Panel pivot="center" size="{if(index == 1, '11 11', '8 8')}" radius="50%" background="{sides[item.side]}" border="1.5 #10182c"
               visible="{item.health > 0}"/>
      </Repeat>
      <Image src="/art/frames/compass.webp"/>
      <Prompt action="atlas" side="top-right" pos="-12 12" scale="0.8"/>
      <Label id="zone" text="{msg('place-name', {region = atlas.here})}" side="bottom" pos="0 4" padding="14 2" radius="11"
             font-size="13" bold="true" background="#101828" border="1 #c9a358" color="{palette.gold}"/>
    </Panel>

    <Panel id="menu" right="map.left-12" top="18" layout="row" gap="8">
      <MenuButton id="open_auction" icon="gavel" text="@auction" action="auction" on-click="ui.post('toggle', 'auction')"/>
      <MenuButton id="open_bag" icon="backpack" text="@bag" action="bag" on-click="ui.post('toggle', 'bag')"/>
      <MenuButton id="open_talents" icon="network" text="@talents" action="talents" on-click="ui.post('toggle', 'talents')"/>
      <MenuButton id="open_ranking" icon="trophy" text="@ranking" action="ranking" on-click="ui.post('toggle', 'ranking')"/>
      <MenuButton id="open_cards" icon="sparkles" text="@cards" on-click="ui.open('screens/cards.xml', nil, { stack = true, single = true })"/>
      <MenuButton id="open_gallery" icon="shapes" text="@gallery" action="gallery" on-click="ui.post('toggle', 'gallery')"/>
      <MenuButton id="open_guide" icon="compass" text="@guide" on-click="ui.post('guide')"/>
      <MenuButton id="open_settings" icon="settings" text="@settings" action="settings" on-click="ui.post('toggle', 'settings')"/>
    </Panel>

    <Button id="quest" right="-12" top="map.bottom+20" width="204" layout="column" gap="2" padding="16 8 14 10" radius="10"
            background="{palette.glass}" border="1 #e2b76240" on-click="ui.post('follow-quest')">
      <When state="hover" background="#24365ad0"/>
      <Panel layout="row" gap="6" align="center" color="{palette.gold}">
        <Icon name="scroll-text" size="15 15"/>
        <Label text="@quest-title" font-size="14" bold="true"/>
      </Panel>
      <Label id="quest_goal" text="{msg('quest-goal', quest)}" font-size="13">
        <When if="{quest.slain >= quest.goal}" text="@quest-done" color="#8dffb0"/>
      </Label>
    </Button>

    <Image left="screen.left" right="screen.right" bottom="screen.bottom" height="4" background="#0a101cc0" hit="none">
      <Image size="100% 100%" background="linear-gradient(90deg, #b5842f, #ffe9a8)" fill="{hero.experience}" transition="fill 0.4s"/>
    </Image>
  </Panel>

  <Toasts id="notices" layer="popup" side="top" pos="0 118" limit="2" duration="1.8s">
    <Label text="{item}" padding="28 6" radius="18" bold="true" hit="none" background="#0c1424d8" border="1 #e2b76260" color="{palette.gold}">
      <Timeline autoplay="true">
        <Track property="opacity" from="0" duration="0.15s"/>
        <Track property="translate" from="0 12" duration="0.25s" easing="out-back"/>
      </Timeline>
      <Timeline play-on="hide"><Track property="opacity" to="0" duration="0.4s"/></Timeline>
    </Label>
  </Toasts>

  <Script><![CDATA[
    ui.on("notice", function(message)
      local notices, text = ui.find "notices", ui.translate(message)
      -- A key that is held repeats its complaint, which must not fill the queue.
      for _, toast in ipairs(notices.children) do
        if toast.text == text then return end
      end
      notices:push(text)
    end)
  ]]></Script>
</Layout>
