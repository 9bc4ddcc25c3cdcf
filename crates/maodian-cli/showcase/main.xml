<?xml version="1.0" encoding="UTF-8"?>
<!-- Lantern Vale. The scripts in game/ stand in for a game: they own ui.data and answer the screens' messages. -->
<Layout version="1">
  <Panel id="curtain" layer="tooltip" background="#0b1030" hit="none" opacity="0">
    <Timeline name="rise"><Track property="opacity" from="1" to="0" duration="0.5s"/></Timeline>
  </Panel>

  <Script><![CDATA[
    local state = require "game.state"
    require "game.combat"
    require "game.inventory"

    local screen

    local function show(path)
      if screen then ui.close(screen) end
      screen = path
      ui.open(path)
    end

    ui.on("enter", function()
      state.start()
      show "screens/play.xml"
      ui.play "rise"
    end)

    ui.on("leave", function()
      show "screens/login.xml"
      ui.play "rise"
    end)

    show "screens/login.xml"
  ]]></Script>
</Layout>
