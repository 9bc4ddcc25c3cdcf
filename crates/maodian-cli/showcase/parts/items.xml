<?xml version="1.0" encoding="UTF-8"?>
<!-- How an item looks: in a slot, and on a card. -->
<Layout version="1">
  <Import src="common.xml"/>

  <Component name="ItemIcon" kind="coin">
    <Panel size="52 52" radius="7" border="1.5 {qualities[items[kind].quality]}"
           background="linear-gradient(180deg, #131c30, {qualities[items[kind].quality]}58)">
      <Image src="/art/items/{kind}.webp" side="center" size="100%-6 100%-6"/>
      <Children/>
    </Panel>
  </Component>

  <Component name="ItemStat" text="" value="0" other="{nil}">
    <Panel layout="row" gap="8" align="center" visible="{value > 0 or (other or 0) > 0}">
      <Label text="{text}" grow="1" color="#a3aec4"/>
      <Label text="{if(value > other, '+', '−')}{abs(value - other)}" visible="{other ~= nil and other ~= value}"
             font-size="13" bold="true" color="{if(value > other, '#6fe39a', '#ff7a70')}"/>
      <Label text="{value}" bold="true"/>
    </Panel>
  </Component>

  <!-- With `against`, it shows what wearing it in place of that item would change. -->
  <Component name="ItemCard" kind="coin" against="{nil}" is-worn="false">
    <Panel width="244" layout="column" gap="6" padding="14" radius="8" font-size="14" color="{palette.cream}" filter="smooth"
           background="linear-gradient(180deg, #1c2942, #0c1322)" border="1 {qualities[items[kind].quality]}" shadow="0 6 18 #000a">
      <Panel layout="row" gap="10" align="center">
        <ItemIcon kind="{kind}"/>
        <Panel layout="column" width="0" grow="1">
          <Label id="name" text="@item-name" font-size="16" bold="true" color="{qualities[items[kind].quality]}"/>
          <Label text="{msg('item-sort', {sort = items[kind].sort})}" font-size="13" color="#a3aec4"/>
        </Panel>
      </Panel>
      <Label text="@item-worn" visible="{is_worn}" side="top-right" pos="-10 -9" padding="8 1" radius="9" font-size="12"
             bold="true" background="{palette.gold}" color="#2e1c08"/>
      <Rule/>
      <ItemStat id="attack" text="@attack" value="{items[kind].attack}" other="{against and (items[against].attack or 0)}"/>
      <ItemStat text="@defense" value="{items[kind].defense}" other="{against and (items[against].defense or 0)}"/>
      <ItemStat text="@health" value="{items[kind].health}"/>
      <ItemStat text="@spirit" value="{items[kind].spirit}"/>
      <Label text="@item-lore" font-size="13" color="#cdb98c"/>
    </Panel>
  </Component>

  <!-- `place` is a number in the bag, or the sort of gear that is worn there. -->
  <Component name="Slot" stack="{nil}" place="{nil}" takes="item">
    <Button size="52 52" padding="0" radius="7" background="{palette.sunken}" border="1 {palette.border}"
            draggable="{stack.count > 0}" drag-data="{place}" drag-kind="item {items[stack.kind].sort}" accepts="{takes}"
            tooltip-delay="120ms" tooltip-side="left" tag="{place}" alt="{stack.kind and msg('item-name', stack)}"
            on-click="ui.post(event.shift and 'link-item' or 'use-item', place)"
            on-drop="ui.post('move-item', { from = event.data, to = place })">
      <When state="hover" ring="1.5 {palette.accent}"/>
      <When if="{takes ~= 'item'}" state="can-drop" ring="2 {palette.success}"/>
      <When state="drop-target" ring="3 {palette.accent}"/>
      <When state="dragging" opacity="0.35"/>
      <Children/>
      <ItemIcon kind="{stack.kind}" visible="{stack.count > 0}" hit="none">
        <Label text="{stack.count}" visible="{stack.count > 1}" side="bottom-right" pos="-4 0" font-size="13" style="over-world" color="white"/>
      </ItemIcon>
      <DragGhost><ItemIcon kind="{stack.kind}" scale="1.15" filter="smooth"/></DragGhost>
      <Tooltip>
        <Panel if="{stack.count > 0}" layout="row" gap="8" align="start" background="transparent">
          <ItemCard kind="{worn[items[stack.kind].sort].kind}" is-worn="true"
                    visible="{takes == 'item' and worn[items[stack.kind].sort].kind ~= nil}"/>
          <ItemCard kind="{stack.kind}" is-worn="{takes ~= 'item'}" against="{if(takes == 'item', worn[items[stack.kind].sort].kind)}"/>
        </Panel>
      </Tooltip>
    </Button>
  </Component>
</Layout>
