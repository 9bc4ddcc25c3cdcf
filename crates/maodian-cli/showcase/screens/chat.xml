<?xml version="1.0" encoding="UTF-8"?>
<Layout version="1">
  <Import src="../parts/items.xml"/>

  <Component name="Channel" channel="">
    <Button text="{msg('channel-name', {channel = channel})}" checked="{chat.channel == channel}" padding="10 3" radius="5"
            font-size="13" background="none" color="#b4bfd4" on-click="ui.data.chat.channel = channel">
      <When state="hover" background="#ffffff18"/>
      <When state="checked" background="#e2b76230" color="{palette.gold}"/>
    </Button>
  </Component>

  <Panel id="chat" to="keyboard" side="bottom-left" pos="200 -16" size="410 168" padding="8 6 8 8" radius="10" font-size="14"
         background="{palette.glass}" border="1 #e2b76230" color="{palette.cream}" filter="smooth"
         accepts="item" on-drop="ui.post('link-item', event.data)">
    <When state="drop-target" border="2 {palette.gold}"/>
    <Panel dock="top" layout="row" gap="2">
      <Channel id="all" channel="all"/>
      <Channel id="world_channel" channel="world"/>
      <Channel id="party_channel" channel="party"/>
      <Channel id="system_channel" channel="system"/>
    </Panel>
    <Panel dock="bottom" layout="row" gap="6">
      <RichEdit id="say" grow="1" height="30" padding="8 4" max-length="80" placeholder="@chat-hint" menu="@edit-menu" image-height="18"
                background="#060a1490" border="1 #ffffff20" color="{palette.cream}" on-submit="send()"/>
      <Button id="send" size="34 30" background="#ffffff18" tooltip="@chat-send" on-click="send()"><Icon name="send-horizontal" side="center" size="16 16"/></Button>
    </Panel>
    <RichText id="log" dock="fill" padding="4 3" max-paragraphs="200" image-height="18" focusable="true"
              on-link="show_card(event.link)" on-link-enter="show_card(event.link)" on-link-leave="show_card()" on-blur="show_card()"/>
  </Panel>

  <ItemCard id="linked" layer="popup" to="chat" side="top-left" pivot="bottom-left" pos="0 -8" visible="false"
            kind="{chat.linked}" against="{worn[items[chat.linked].sort].kind}" on-click="show_card()"/>

  <Script src="chat.lua"/>
</Layout>
