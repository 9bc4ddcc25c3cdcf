<?xml version="1.0" encoding="UTF-8"?>
<!-- A game would draw its own world, and leave only the plates and numbers to the UI. -->
<Layout version="1">
  <Import src="../parts/common.xml"/>

  <Component name="Damage" amount="" is-critical="false" drift="0">
    <Label text="{amount}{if(is_critical, '!')}" pivot="center" font-size="{if(is_critical, 36, 24)}" bold="true" outline="2 #30140c">
      <Timeline autoplay="true" on-finish="self:remove()">
        <Track property="scale" from="0.4" to="1" duration="220ms" easing="out-back"/>
        <Track property="translate" to="{drift} -70" duration="1.1s" easing="out-cubic"/>
        <Track property="opacity" to="0" delay="0.8s" duration="0.3s"/>
      </Timeline>
    </Label>
  </Component>

  <Component name="Slash">
    <Clip src="/art/figures/slash.webp" cells="2 2" fps="16" loop="false" pivot="center" blend="add" on-finish="self:remove()"/>
  </Component>

  <Panel id="world" layer="world" filter="smooth">
    <Image id="ground" src="/art/valley.webp" size="100% 100%" mode="cover" hit="self" on-click="walk_to(event)"/>

    <Panel id="stage" side="center" size="0 0">
      <Repeat id="figures" items="{units}" layout="none" size="0 0">
        <Panel size="0 0" opacity="{if(item.health > 0, 1, 0)}" hit="{if(item.health > 0, 'children', 'none')}" transition="opacity 0.4s">
          <Image src="/art/frames/target.webp" side="center" scale="{item.height / 100}" visible="{target == index}"
                 tint="{sides[item.side]}"/>
          <Clip id="body" src="/art/figures/{item.kind}{if(item.is_walking, '-walk')}.webp" cells="2 2" frame="{index % 4 + 1}"
                fps="{if(item.is_walking, 10, 4)}" side="bottom" pos="0 10" flip="{if(item.is_turned, 'horizontal')}"
                cursor="hand" on-click="ui.post('choose', index)"/>
          <Timeline name="flinch" end="revert">
            <Track target="body" property="tint" from="#ff6a5a" duration="300ms"/>
            <Track target="body" property="translate" from="8 0" duration="300ms" easing="out-back"/>
          </Timeline>
        </Panel>
      </Repeat>

      <Repeat id="plates" items="{units}" layout="none" size="0 0" visible="{settings.shows_names}" hit="none">
        <Panel pivot="bottom" layout="column" align="center" gap="1" visible="{item.health > 0}">
          <Label text="?" visible="{item.side == 'neutral' and quest.slain >= quest.goal}" style="over-world" font-size="28" color="#ffd94a"/>
          <Label text="{item.name or msg('unit-name', {kind = item.kind})}" style="over-world" font-size="13" color="{sides[item.side]}"/>
          <Panel size="60 6" radius="3" background="#10182cd0" visible="{item.side == 'foe'}">
            <Image side="center" size="58 4" radius="2" background="#f2604e" fill="{item.health / item.max_health}" transition="fill 0.2s"/>
          </Panel>
        </Panel>
      </Repeat>

      <Panel id="effects" size="0 0" hit="none"/>
    </Panel>
  </Panel>

  <Script src="world.lua"/>
</Layout>
