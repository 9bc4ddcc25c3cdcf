<?xml version="1.0" encoding="UTF-8"?>
<!-- A skill tree. Its nodes can be pulled about, and the curves between them follow. -->
<Layout version="1">
  <Import src="../parts/common.xml"/>

  <Component name="Bond" a="strike" b="edge" bend="0">
    <Panel hit="none">
      <Line from="talent_{a}" to="talent_{b}" bend="{bend}" border="2 #566590" dash="0 7" stroke-cap="round">
        <When if="{talents.nodes[a].rank > 0}" border="2.5 {talents.nodes[b].color}b0"/>
      </Line>
      <Strand a="{a}" b="{b}" bend="{bend}" border="12 {talents.nodes[b].color}22" blend="add"/>
      <Strand a="{a}" b="{b}" bend="{bend}" border="6 {talents.nodes[b].color}50" blend="add"/>
      <Strand a="{a}" b="{b}" bend="{bend}" border="2.2 {talents.nodes[b].color}"/>
    </Panel>
  </Component>

  <!-- It grows along its curve once both ends are learnt. -->
  <Component name="Strand" a="strike" b="edge" bend="0">
    <Line from="talent_{a}" to="talent_{b}" bend="{bend}" stroke-cap="round" transition="stroke-end 0.5s out-cubic"
          stroke-end="{if(talents.nodes[a].rank > 0 and talents.nodes[b].rank > 0, 1, 0)}"/>
  </Component>

  <Component name="Talent" kind="strike" across="68">
    <Button size="{across} {across}" pivot="center" padding="0" radius="50%" background="none" border="none" hit="shape"
            alt="{msg('talent-name', {kind = kind})}" transition="scale 120ms"
            on-click="pick(self.kind)" on-focus="if ui.input_device == 'pad' then ui.data.talents.chosen = self.kind end"
            on-pan="pull(self, event)">
      <When state="hover" scale="1.08" background="none"/>
      <When state="pressed" scale="0.96" background="none"/>
      <Panel side="center" size="210% 210%" hit="none" blend="add" transition="opacity 0.5s"
             background="radial-gradient(closest-side, {talents.nodes[kind].color}78, {talents.nodes[kind].color}20 60%, transparent)"
             opacity="{if(talents.nodes[kind].rank > 0, 1, 0)}"/>
      <Shape form="ellipse" side="center" size="100%+18 100%+18" border="1.5 {palette.cream}" dash="14 8" hit="none"
             visible="{talents.chosen == kind}">
        <Timeline autoplay="true" loop="true"><Track property="rotate" from="0" to="360" duration="14s" easing="linear"/></Timeline>
      </Shape>
      <Shape form="ellipse" size="100% 100%" background="radial-gradient(#27365c, #0b1122)" border="4 #2c3a5c" hit="none"/>
      <Panel opacity="{if(talents.nodes[kind].is_open, 1, 0.45)}" grey="{not talents.nodes[kind].is_open}"><Children/></Panel>
      <Shape form="ellipse" size="100% 100%" border="4 {talents.nodes[kind].color}" transition="stroke-end 0.4s out-cubic"
             stroke-end="{talents.nodes[kind].rank / talents.nodes[kind].most}"/>
      <Label text="{talents.nodes[kind].rank}/{talents.nodes[kind].most}" side="bottom" pos="0 11" padding="6 0" radius="9"
             font-size="11" bold="true" background="#0b1122" border="1 #3c4c74" color="{palette.text_muted}" hit="none">
        <When if="{talents.nodes[kind].rank > 0}" border="1 {talents.nodes[kind].color}" color="white"/>
      </Label>
    </Button>
  </Component>

  <Component name="SkillTalent" kind="strike" across="72">
    <Talent kind="{kind}" across="{across}">
      <Image src="/art/skills/{kind}.webp" side="center" size="100%-12 100%-12" radius="50%"/>
    </Talent>
  </Component>

  <Component name="RuneTalent" kind="edge">
    <Talent kind="{kind}" across="48">
      <Image src="/runes/{kind}.svg" side="center" size="24 24" tint="{talents.nodes[kind].color}"/>
    </Talent>
  </Component>

  <Window id="talents" title="@talents" visible="{open.talents}" modal="true" size="1030 620" layout="row" gap="20">
    <Panel id="sky" width="700" radius="8" clip="true" border="1 {palette.border}"
           background="radial-gradient(farthest-side at 50% 100%, #33306e, #17204a 55%, #0a1028)">
      <Canvas on-draw="draw_star_chart(self, event.width, event.height)"/>
      <Particles size="100% 100%" rate="16" prewarm="6s" life="3s 6s" speed="2 9" spread="120" particle-size="2 7"
                 size-curve="0 1 0.6 1 0" color-curve="white" colors="#fff #bcd4ff #ffe2a8" blend="add"/>

      <Bond a="strike" b="edge" bend="22"/><Bond a="strike" b="calm"/><Bond a="strike" b="vigor" bend="-22"/>
      <Bond a="edge" b="flame" bend="20"/><Bond a="calm" b="frost"/><Bond a="vigor" b="lotus" bend="-20"/>
      <Bond a="flame" b="spark" bend="-14"/><Bond a="frost" b="spark" bend="14"/>
      <Bond a="frost" b="spring" bend="-14"/><Bond a="lotus" b="spring" bend="14"/>
      <Bond a="spark" b="thunder" bend="12"/><Bond a="spring" b="ward" bend="-12"/>
      <Bond a="thunder" b="moon" bend="20"/><Bond a="ward" b="moon" bend="-20"/>

      <SkillTalent id="talent_strike" kind="strike" pos="350 478"/>
      <RuneTalent id="talent_edge" kind="edge" pos="205 424"/>
      <RuneTalent id="talent_calm" kind="calm" pos="350 372"/>
      <RuneTalent id="talent_vigor" kind="vigor" pos="495 424"/>
      <SkillTalent id="talent_flame" kind="flame" pos="100 310" autofocus="true"/>
      <SkillTalent id="talent_frost" kind="frost" pos="350 262"/>
      <SkillTalent id="talent_lotus" kind="lotus" pos="600 310"/>
      <RuneTalent id="talent_spark" kind="spark" pos="215 214"/>
      <RuneTalent id="talent_spring" kind="spring" pos="485 214"/>
      <SkillTalent id="talent_thunder" kind="thunder" pos="150 108"/>
      <SkillTalent id="talent_ward" kind="ward" pos="550 108"/>
      <SkillTalent id="talent_moon" kind="moon" across="92" pos="350 84"/>

      <Particles id="sparks" src="/runes/glint.svg" playing="false" life="0.6s 1.3s" speed="140 520" drag="4" gravity="0 -70"
                 particle-size="8 22" spin="-200 200" size-curve="0.3 1 0.7 0" color-curve="white" blend="add"/>
    </Panel>

    <Panel width="0" grow="1" layout="column" gap="12">
      <Panel layout="row" align="center" gap="8">
        <Label text="@talent-points" style="heading" grow="1"/>
        <Label id="talent_points" text="{talents.points}" font-size="26" bold="true" color="{palette.cream}">
          <Timeline name="short" end="revert"><Track shake="7 0" duration="0.35s"/></Timeline>
        </Label>
      </Panel>

      <Panel height="248" style="well">
        <Canvas id="web" side="center" pos="0 6" size="160 160" font-size="12" on-draw="draw_web(self)"/>
        <Shape id="radar" side="center" pos="0 6" size="160 160" view-box="-1 -1 2 2" points="{talents.outline}"
               background="radial-gradient(#f2d08820, #f2d088a0)" border="2 {palette.gold}" stroke-join="round"
               transition="points 0.5s out-back"/>
        <Repeat items="{talents.aspects}" side="center" pos="0 6" size="0 0">
          <Panel side="center" pos="{talents.captions[index]}" layout="column" align="center">
            <Label text="{msg('talent-aspect', {name = item.name})}" font-size="12" color="{palette.text_muted}"/>
            <Label text="{item.value}" font-size="13" bold="true"/>
          </Panel>
        </Repeat>
      </Panel>

      <Panel grow="1" layout="column" gap="4">
        <Label id="talent_name" text="{msg('talent-name', {kind = talents.chosen})}" font-size="20" bold="true"
               color="{talents.nodes[talents.chosen].color}"/>
        <Label style="note"
               text="{msg('talent-rank', {rank = talents.nodes[talents.chosen].rank, most = talents.nodes[talents.chosen].most})}"/>
        <Label text="{msg('talent-lore', {kind = talents.chosen})}" font-size="14" color="#b4bfd4" padding="0 6 0 2"/>
        <Repeat items="{talents.nodes[talents.chosen].gives}" layout="column" gap="2" padding="0 4">
          <Label text="{msg('talent-gift', {aspect = msg('talent-aspect', {name = item.name}), value = item.value})}" font-size="14"
                 color="#8fe8b0"/>
        </Repeat>
        <Label text="@talent-locked" font-size="13" color="#ff9a8c" visible="{not talents.nodes[talents.chosen].is_open}"/>
      </Panel>

      <Panel layout="row" gap="8">
        <Button id="learn" text="@talent-learn" style="primary" height="38" grow="1"
                enabled="{talents.nodes[talents.chosen].can_learn}" on-click="ui.post('learn', ui.data.talents.chosen)">
          <When state="disabled" background="/art/frames/button.webp" grey="true"/>
        </Button>
        <Button id="forget" text="@talent-forget" height="38" on-click="ui.post 'forget-talents'"/>
      </Panel>
    </Panel>
  </Window>

  <Script src="talents.lua"/>
</Layout>
