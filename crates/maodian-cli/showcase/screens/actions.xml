<?xml version="1.0" encoding="UTF-8"?>
<!-- The action bar and the joystick. -->
<Layout version="1">
  <Import src="../parts/prompts.xml"/>

  <Component name="Skill" number="1" corner="9">
    <Button size="56 56" padding="0" radius="{corner}" background="#101828" shadow="0 3 8 #0008" pivot="center"
            alt="{msg('skill-name', skills[number])}" tooltip-side="top" on-click="ui.post('cast', number)">
      <When state="pressed" scale="0.92"/>
      <Image src="/art/skills/{skills[number].kind}.webp" size="100% 100%" radius="{corner}" grey="{skills[number].level > units[1].level}">
        <When if="{skills[number].cost > hero.spirit}" tint="#6078c8"/>
        <When if="{skills[number].level > units[1].level}" tint="#707480"/>
      </Image>
      <Cooldown id="wait" duration="{skills[number].wait}" ends="{skills[number].ready}" radius="{corner}" font-size="20"
                on-finish="self:play('ready')"/>
      <Panel radius="{corner}" border="2 #d9b568"/>
      <Icon name="lock" visible="{skills[number].level > units[1].level}" side="center" size="22 22" color="white" outline="2 #101828"/>
      <Prompt action="skill{number}" side="bottom" pos="0 11"/>
      <Image id="flare" src="/art/glow.webp" side="center" size="190% 190%" blend="add" tint="#ffe2a0" opacity="0"/>
      <Timeline name="ready"><Track target="flare" property="opacity" from="1" to="0" duration="0.4s"/></Timeline>
      <Tooltip>
        <Panel layout="column" gap="3" width="240">
          <Label text="{msg('skill-name', skills[number])}" style="heading" font-size="16"/>
          <Label text="{msg('skill-cost', skills[number])}" style="note"/>
          <Label text="{msg('skill-effect', skills[number])}"/>
        </Panel>
      </Tooltip>
    </Button>
  </Component>

  <Panel id="actions" to="safe" side="bottom-right" pos="-28 -26" layout="row" gap="8" align="end" filter="smooth">
    <Repeat id="skills" count="{#skills - 1}" layout="row" gap="8" padding="0 0 8 0"><Skill number="{index + 1}"/></Repeat>
    <Skill id="attack" number="1" corner="46" size="92 92" autofocus="true"/>
  </Panel>

  <Joystick id="stick" x="{stick.x}" y="{stick.y}" to="safe" side="bottom-left" pos="36 -36" visible="{settings.shows_stick}">
    <Part name="base" background="#0c142460" border="2 #e2b76290"/>
    <Part name="knob" background="linear-gradient(180deg, #fff0c8, #d0a252)" border="2 #fff6dc"/>
  </Joystick>
</Layout>
