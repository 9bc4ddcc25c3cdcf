<?xml version="1.0" encoding="UTF-8"?>
<!-- Three cards that turn over, in front of the frosted world. -->
<Layout version="1">
  <Import src="../parts/common.xml"/>

  <Style name="card-face" side="center" size="100% 100%" radius="16" backface="hidden" hit="none"/>

  <Component name="CardBack">
    <Panel style="card-face" background="radial-gradient(circle at 50% 45%, #46378c, #1b1747 55%, #0d0c2a)" border="3 #c9a358"
           shadow="0 12 28 #000a, inset 0 0 24 #000c">
      <Panel left="11" top="11" right="-11" bottom="-11" radius="9" border="1 #c9a35890"
             background="repeating-linear-gradient(45deg, #f2d08800 0 15, #f2d08816 15 17)"/>
      <Panel left="11" top="11" right="-11" bottom="-11" radius="9"
             background="repeating-linear-gradient(-45deg, #f2d08800 0 15, #f2d08816 15 17)"/>
      <Panel side="center" size="112 112" rotate="45" radius="10" border="2 #e3be70" background="#131038" shadow="0 0 26 #ff9a3c70"/>
      <Panel side="center" size="96 96" rotate="45" radius="6" border="1 #c9a35880"/>
      <Image src="/art/lantern.webp" side="center" pos="0 -3" size="170 170"/>
      <Mark shape="plus" side="top" pos="0 30" color="{palette.gold}"/>
      <Mark shape="plus" side="bottom" pos="0 -30" color="{palette.gold}"/>
    </Panel>
  </Component>

  <Component name="CardFront" kind="moss" stars="1" light="white" dark="black" is-shown="false">
    <Panel style="card-face" rotate-y="180" background="radial-gradient(circle at 50% 40%, {light}, {dark} 70%)"
           shadow="0 0 30 2 {light}a0, 0 12 28 #000a">
      <Panel size="100% 100%" radius="16" clip="true">
        <Panel side="center" pos="0 -30" size="380 380" mask="radial-gradient(black 10%, transparent 60%)"
               background="repeating-conic-gradient(#fff7 0 9deg, #fff0 11deg 28deg, #fff7 30deg)">
          <Timeline play-while="{is_shown}" loop="true"><Track property="rotate" from="0" to="360" duration="40s" easing="linear"/></Timeline>
        </Panel>
        <Clip src="/art/figures/{kind}.webp" cells="2 2" fps="4" playing="{is_shown}" side="top" pos="0 22" size="180 186" mode="contain"/>
        <Panel side="bottom" size="100% 110" background="linear-gradient(#0b0f2200, #0b0f22f0 55%)"/>
        <Panel id="shine" side="center" size="70 460" rotate="22" translate="-220 0" blend="add"
               background="linear-gradient(90deg, #fff0, #ffffff88, #fff0)">
          <Timeline play-while="{is_shown}" loop="true">
            <Track property="translate"><Key at="0.55s" value="-220 0"/><Key at="1.5s" value="220 0" easing="linear"/><Key at="4s" value="220 0"/></Track>
          </Timeline>
        </Panel>
      </Panel>
      <Label text="{msg('unit-name', {kind = kind})}" side="bottom" pos="0 -44" width="170" text-align="center" overflow="shrink" wrap="false"
             font-size="22" bold="true" text-fill="linear-gradient(#fffbe6 30%, #f0bf5e)" shadow="0 2 3 #000c"/>
      <Repeat count="{stars}" side="bottom" pos="0 -20" layout="row" gap="3">
        <Icon name="sparkle" size="17 17" color="{light}"/>
      </Repeat>
      <Panel size="100% 100%" radius="16" border="3 {light}" shadow="inset 0 0 0 5 #0005"/>
    </Panel>
  </Component>

  <Panel id="cards" layer="window" modal="true" scrim="transparent" backdrop="blur(14) saturate(0.8)"
         background="radial-gradient(#16123870, #070818e0)" filter="smooth" sound-show="open" sound-hide="close">
    <Timeline autoplay="true" end="revert"><Track property="opacity" from="0" duration="200ms"/></Timeline>
    <Timeline play-on="hide"><Track property="opacity" to="0" duration="120ms"/></Timeline>

    <Label text="@cards-title" side="center" pos="0 -252" font-size="44" bold="true" letter-spacing="2"
           text-fill="linear-gradient(#fffbe6 25%, #f2c566 60%, #c8842c)" effects="glow(18 #ff9a3c70)"/>
    <Rule side="center" pos="0 -212" width="360"/>

    <Repeat id="hand" items="{cards.hand}" key="number" side="center" pos="0 -6" layout="row" gap="56">
      <Button size="210 310" background="none" border="none" radius="16" padding="0" pivot="center" autofocus="true"
              alt="{if(item.is_shown, msg('unit-name', item), msg('cards-hidden'))}" transition="translate 0.2s"
              on-click="item.is_shown = true">
        <When state="hover" background="none" translate="0 -10"/>
        <When state="pressed" background="none"/>
        <Panel side="center" size="100% 100%" perspective="700" rotate-y="{if(item.is_shown, 180, 0)}" hit="none"
               transition="rotate-y 0.7s out-back">
          <CardBack/>
          <CardFront kind="{item.kind}" stars="{item.stars}" light="{item.light}" dark="{item.dark}" is-shown="{item.is_shown}"/>
        </Panel>
        <Particles side="center" size="190 290" emitter="frame" playing="{item.is_shown}" burst="{item.stars * 16}" rate="{item.stars * 3}"
                   life="0.7s 1.7s" speed="20 130" spread="360" drag="1.5" gravity="0 -40" particle-size="5 15" size-curve="0 1 0.7 0"
                   color-curve="white {item.light} {item.light}00" blend="add" seed="{item.number}" hit="none"/>
      </Button>
    </Repeat>

    <Label text="@cards-hint" side="center" pos="0 196" color="{palette.cream}" opacity="0.75"/>
    <Panel side="center" pos="0 252" layout="row" gap="16">
      <Button id="deal_again" text="@cards-again" style="primary" size="170 42" on-click="deal()"/>
      <Button id="close_cards" text="@close" size="120 42" on-click="ui.back()"/>
    </Panel>
  </Panel>

  <Script><![CDATA[
    local DECK = {
      { kind = "moss", stars = 2, light = "#6fe3b0", dark = "#0f4a48" },
      { kind = "fox", stars = 5, light = "#ffcf5c", dark = "#8a2f16" },
      { kind = "healer", stars = 4, light = "#e29bff", dark = "#46207a" },
      { kind = "ranger", stars = 3, light = "#7cc8ff", dark = "#173c78" },
      { kind = "guardian", stars = 4, light = "#e29bff", dark = "#46207a" },
      { kind = "elder", stars = 5, light = "#ffcf5c", dark = "#8a2f16" },
    }

    ui.data.cards = ui.data.cards or { dealt = 0, hand = {} }

    function deal()
      local cards = ui.data.cards
      -- New rows start face down, where rows that were kept would turn back and show their next face.
      local hand = {}
      for place = 1, 3 do
        cards.dealt = cards.dealt + 1
        hand[place] = { number = cards.dealt, is_shown = false }
        for name, value in pairs(DECK[(cards.dealt - 1) % #DECK + 1]) do hand[place][name] = value end
      end
      cards.hand = hand
    end

    deal()
  ]]></Script>
</Layout>
