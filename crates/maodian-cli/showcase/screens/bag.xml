<?xml version="1.0" encoding="UTF-8"?>
<Layout version="1">
  <Import src="../parts/items.xml"/>

  <Component name="Gear" sort="" icon="">
    <Slot stack="{worn[sort]}" place="{sort}" takes="{sort}">
      <Icon name="{icon}" side="center" size="24 24" color="{palette.border_strong}"/>
    </Slot>
  </Component>

  <Component name="Stat" text="" icon="" value="0">
    <Panel layout="row" gap="8" align="center" font-size="14">
      <Icon name="{icon}" size="15 15" color="{palette.text_muted}"/>
      <Label text="{text}" grow="1" color="{palette.text_muted}"/>
      <Label text="{thousands(value)}" bold="true"/>
    </Panel>
  </Component>

  <Window id="bag" title="@bag" visible="{open.bag}" remember="bag" pos="190 -26" layout="row" gap="20"
          on-context="offer(event)" on-drag-end="if event.world or event.to == nil and over_ground(event) then ask(event.data) end">
    <Timeline autoplay="true" on-finish="first_slot():focus()"/>

    <Panel width="268" layout="column" gap="8">
      <Panel height="200" radius="8" background="linear-gradient(180deg, #22345a, #101a30)" border="1 {palette.border}">
        <Image src="/art/glow.webp" side="center" size="190 190" blend="add" tint="#3c6aa8"/>
        <Clip src="/art/figures/hero.webp" cells="2 2" fps="4" side="center" pos="-2 6" size="157 162"/>
        <Panel side="left" pos="10 0" layout="column" gap="10">
          <Gear id="head" sort="head" icon="crown"/>
          <Gear id="body" sort="body" icon="shirt"/>
          <Gear id="feet" sort="feet" icon="footprints"/>
        </Panel>
        <Panel side="right" pos="-10 0" layout="column" gap="10">
          <Gear id="weapon" sort="weapon" icon="sword"/>
          <Gear id="finger" sort="finger" icon="gem"/>
          <Gear id="neck" sort="neck" icon="medal"/>
        </Panel>
      </Panel>
      <Panel style="well" grow="1" layout="column" justify="center" gap="5" padding="14 8">
        <Stat text="@power" icon="swords" value="{hero.power}" color="{palette.heading}"/>
        <Stat text="@attack" icon="sword" value="{hero.attack}"/>
        <Stat text="@defense" icon="shield" value="{hero.defense}"/>
        <Stat text="@health" icon="heart" value="{units[1].max_health}"/>
      </Panel>
    </Panel>

    <Panel layout="column" gap="12">
      <Repeat id="slots" items="{bag}" layout="grid" columns="6" gap="6"><Slot stack="{item}" place="{index}"/></Repeat>
      <Panel layout="row" gap="6" align="center">
        <Image src="/art/items/coin.webp" size="24 24"/>
        <Label id="gold" text="{thousands(hero.gold)}" style="heading" grow="1"/>
        <Label text="@bag-room" style="note" padding="0 0 8 0"/>
        <Button id="tidy" text="@bag-tidy" font-size="14" on-click="ui.post('tidy-bag')"/>
      </Panel>
    </Panel>

    <ContextMenu id="item_menu" automatic="false">
      <MenuItem text="@item-use" icon="hand" on-click="ui.post('use-item', chosen)"/>
      <MenuItem id="link_item" text="@item-link" icon="link" on-click="ui.post('link-item', chosen)"/>
      <Separator/>
      <MenuItem text="@item-discard" icon="trash-2" on-click="ask(chosen)"/>
    </ContextMenu>
  </Window>

  <Window id="discard" title="@item-discard" visible="false" modal="true" width="380" layout="column" gap="20" z="1">
    <Panel layout="row" gap="14" align="center" padding="6 0">
      <ItemIcon kind="{doomed}"/>
      <Label text="{msg('discard-question', {kind = doomed or 'coin'})}" width="0" grow="1"/>
    </Panel>
    <Panel layout="row" gap="10" justify="end">
      <Button id="keep" text="@cancel" autofocus="true" on-click="ui.find('discard'):close()"/>
      <Button id="throw" text="@item-discard" style="danger" on-click="ui.post('discard-item', chosen); ui.find('discard'):close()"/>
    </Panel>
  </Window>

  <Script><![CDATA[
    local function kind_at(place) return place and (ui.data.bag[place] or ui.data.worn[place]).kind end

    function first_slot() return ui.find("slots").children[1] end

    function over_ground(point) return ui.widget_at(point.x, point.y) == ui.find "ground" end

    -- A long press shows the tooltip instead.
    function offer(event)
      if event.finger or not kind_at(event.target.tag) then return end
      chosen = event.target.tag
      ui.find("item_menu"):open(event.x, event.y)
    end

    function ask(place)
      chosen, ui.data.doomed = place, kind_at(place)
      ui.find("discard"):open()
    end
  ]]></Script>
</Layout>
