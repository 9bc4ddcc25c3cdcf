<?xml version="1.0" encoding="UTF-8"?>
<Layout version="1">
  <Panel background="linear-gradient(180deg, #1b2333, #0e1118)"/>
  <Panel id="card" side="center" size="420 220" background="#232b3b" radius="12" border="1 #3a465e" shadow="0 8 24 #0008">
    <Label id="title" side="top" pos="0 32" text="Maodian" font-size="36" bold="true"/>
    <Label id="hint" to="title" side="bottom" pivot="top" pos="0 8" text="Anchors, art, text and Lua" color="#a9b4c9"/>
    <Button id="count" side="bottom" pos="0 -32" size="160 40" text="Click me" on-click="clicked(self)"/>
  </Panel>
  <Script><![CDATA[
    local clicks = 0
    function clicked(button)
      clicks = clicks + 1
      button.text = "Clicks: " .. clicks
    end
  ]]></Script>
</Layout>
