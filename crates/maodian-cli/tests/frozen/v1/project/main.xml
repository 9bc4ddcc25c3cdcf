<?xml version="1.0" encoding="UTF-8"?>
<Layout version="1">
  <Import src="common.xml"/>
  <Panel id="bar" dock="top" height="48" layout="row" gap="4" padding="4" background="linear-gradient(90deg, navy, teal)">
    <Slot id="potion" icon="art/dot.png" count="{bag.potions}"/>
    <Button id="drink" style="danger" width="80" text="@drink" on-click="ui.data.bag.potions = ui.data.bag.potions - 1"/>
  </Panel>
  <Image id="frame" src="art/sheet.xml#frame" slice="2" left="drink.right+8" right="75%" top="bar.bottom+2" aspect="16:1"/>
  <Image id="dot" src="art/dot.png" side="bottom-right" pos="-10%+4 -8" fill="0.5" fill-from="clockwise">
    <Timeline name="fade"><Track property="opacity"><Key at="0" value="1"/><Key at="200ms" value="0.25"/></Track></Timeline>
  </Image>
  <Dialog id="login" title="Log in" side="left" size="200 160">
    <Edit id="account" left="8" right="-8" top="8" height="32" text="{account}" on-submit="ui.send('login', self.text)"/>
    <CheckBox id="remember" left="8" top="account.bottom+4" text="Remember"/>
    <Slider id="volume" left="8" right="-8" bottom="-4" max="10" value="3"/>
  </Dialog>
  <List id="names" side="center" size="120 100" row-height="20" items="{names}"><Label text="{index}. {item}"/></List>
  <RichText id="log" side="right" size="150 80" markup="[b]Hello[/b] [link=1]{account}[/link]"/>
  <Script><![CDATA[
    ui.data.bag, ui.data.account, ui.data.names = { potions = 3 }, "[i]", { "Ann", "Bo" }
    ui.open("extra.json")
    ui.open("extra.lua")
  ]]></Script>
</Layout>
