<?xml version="1.0" encoding="UTF-8"?>
<!-- 50,000 listings. The table searches, filters and sorts them itself, so no script goes through them. -->
<Layout version="1">
  <Import src="../parts/items.xml"/>

  <Component name="Coins" amount="0">
    <Panel layout="row" align="center" gap="5">
      <Label text="{thousands(amount)}" bold="true" wrap="false"/>
      <Image src="/art/items/coin.webp" size="18 18"/>
    </Panel>
  </Component>

  <Window id="auction" title="@auction-title" visible="{open.auction}" modal="true" size="1200 620" layout="row" gap="14">
    <Panel width="168" layout="column" gap="10">
      <List id="auction_shelves" items="{shelves}" key="name" select="single" selected="{market.shelf}" row-height="42" gap="2"
            padding="4" style="well" nav-right="listings" on-change="show_first()">
        <Panel layout="row" align="center" gap="10" padding="12 0">
          <When state="selected" color="{palette.heading}"/>
          <Icon name="{item.icon}" size="18 18"/>
          <Label text="{msg('auction-shelf', {shelf = item.name})}" font-size="15" wrap="false"/>
        </Panel>
      </List>
      <Label text="@auction-quality" style="note" padding="2 6 0 0"/>
      <Dropdown id="auction_quality" value="{market.quality}" width="100%" font-size="14" on-change="show_first()">
        <Option value="1" text="{msg('auction-least', {quality = 1})}"/>
        <Option value="2" text="{msg('auction-least', {quality = 2})}"/>
        <Option value="3" text="{msg('auction-least', {quality = 3})}"/>
        <Option value="4" text="{msg('auction-least', {quality = 4})}"/>
        <Option value="5" text="{msg('auction-least', {quality = 5})}"/>
      </Dropdown>
      <CheckBox id="auction_usable" text="@auction-usable" checked="{market.only_usable}" font-size="14" on-change="show_first()"/>
      <CheckBox id="auction_affordable" text="@auction-affordable" checked="{market.only_affordable}" font-size="14"
                on-change="show_first()"/>
    </Panel>

    <Panel width="0" grow="1" layout="column" gap="10">
      <Edit id="auction_search" text="{market.search}" placeholder="@auction-search" padding="36 7 130 7" on-change="show_first()">
        <Icon name="search" side="left" pos="12 0" size="16 16" color="{palette.text_muted}"/>
        <Label id="found" text="{msg('auction-found', {count = market.found or 0})}" side="right" pos="-12 0" style="note"/>
      </Edit>
      <Table id="listings" items="{listings}" key="id" select="single" selected="{market.selected}" height="0" grow="1"
             row-height="44" header-height="36" style="well" font-size="14" autofocus="true" nav-left="auction_shelves"
             sort-by="{market.sort_by}" descending="{market.descending}" column-order="{market.order}"
             where="{item.quality >= market.quality
                     and (market.shelf == 'all' or item.shelf == market.shelf)
                     and (not market.only_usable or units[1].level >= item.level)
                     and (not market.only_affordable or hero.gold >= item.price)
                     and (market.search == '' or contains(lower(item.name .. ' ' .. item.seller), lower(market.search)))}"
             on-change="if event.target == self then ui.data.market.offer = event.item end"
             on-activate="ask()" on-recount="ui.data.market.found = event.count">
        <Part name="row"><When state="even !selected !hover" background="#ffffff07"/></Part>
        <Column id="by_name" title="@auction-item" field="name" min-size="190 0" reorderable="false">
          <Panel layout="row" align="center" gap="10">
            <ItemIcon kind="{item.kind}" size="34 34" radius="5"/>
            <Label text="{item.name}" color="{qualities[item.quality]}" font-size="15" wrap="false" overflow="ellipsis"/>
            <Label text="×{item.count}" visible="{item.count > 1}" color="{palette.text_muted}" wrap="false"/>
          </Panel>
        </Column>
        <Column id="by_level" title="@auction-level" field="level" width="84" text-align="center" descending="true">
          <Label text="{item.level}"><When if="{item.level > units[1].level}" color="#ff7a70"/></Label>
        </Column>
        <Column id="by_seller" title="@auction-seller" field="seller" width="150"/>
        <Column id="by_hours" title="@auction-ends" field="hours" width="96" text-align="end">
          <Label text="{msg('auction-hours', {hours = item.hours})}" wrap="false"
                 color="{if(item.hours > 2, palette.text_muted, palette.warning)}"/>
        </Column>
        <Column id="by_price" title="@auction-price" field="price" width="124" text-align="end" padding="10 0 16 0">
          <Coins amount="{item.price}" padding="0 0 6 0" color="{if(item.price > hero.gold, '#ff7a70', palette.heading)}"/>
        </Column>
      </Table>
      <Label id="none_found" text="@auction-none" to="listings" side="center" color="{palette.text_muted}" visible="{market.found == 0}"/>
    </Panel>

    <Panel width="244" layout="column" gap="10">
      <Panel layout="row" align="center" justify="space-between" height="36" padding="12 0" style="well">
        <Label text="@auction-purse" style="note"/>
        <Coins id="purse" amount="{hero.gold}" color="{palette.heading}"/>
      </Panel>
      <Panel grow="1" layout="column" gap="8" align="center" justify="center" padding="24" style="well" visible="{market.selected == nil}">
        <Icon name="gavel" size="40 40" color="{palette.border_strong}"/>
        <Label text="@auction-hint" width="100%" text-align="center" style="note"/>
      </Panel>
      <Panel id="offer" grow="1" layout="column" gap="10" visible="{market.selected ~= nil}">
        <ItemCard kind="{market.offer.kind}" against="{worn[items[market.offer.kind].sort].kind}"/>
        <Panel grow="1"/>
        <Panel layout="row" align="center" justify="space-between" padding="4 0">
          <Label text="{msg('auction-total', {count = market.offer.count or 1})}" style="note"/>
          <Coins amount="{market.offer.price}" font-size="20" color="{palette.heading}"/>
        </Panel>
      </Panel>
      <Button id="buy" text="@auction-buy" style="primary" height="42" enabled="{market.selected ~= nil and hero.gold >= market.offer.price}"
              on-click="ask()"/>
    </Panel>
  </Window>

  <Window id="purchase" title="@auction-buy" visible="false" modal="true" width="400" layout="column" gap="20" z="1">
    <Panel layout="row" gap="14" align="center" padding="6 0">
      <ItemIcon kind="{market.offer.kind}"/>
      <Label text="{msg('auction-question', market.offer or {count = 1, name = '', price = 0})}" width="0" grow="1"/>
    </Panel>
    <Panel layout="row" gap="10" justify="end">
      <Button id="refuse" text="@cancel" on-click="ui.find('purchase'):close()"/>
      <Button id="pay" text="@auction-buy" style="primary" autofocus="true"
              on-click="ui.find('purchase'):close(); ui.post('buy', ui.data.market.offer.id)"/>
    </Panel>
  </Window>

  <Script><![CDATA[
    ui.data.shelves = {
      { name = "all", icon = "layout-grid" }, { name = "weapon", icon = "sword" }, { name = "armor", icon = "shirt" },
      { name = "jewel", icon = "gem" }, { name = "supply", icon = "flask-round" }, { name = "material", icon = "leaf" },
    }
    ui.data.market = ui.data.market or { shelf = "all", quality = 1, search = "" }

    function show_first() ui.find("listings").scroll_y = 0 end

    function ask()
      if ui.find("buy").enabled then ui.find("purchase"):open() else ui.post("notice", "notice-poor") end
    end
  ]]></Script>
</Layout>
