<?xml version="1.0" encoding="UTF-8"?>
<!-- Lantern Vale. The scripts in game/ stand in for a game: they own ui.data and answer the screens' messages. -->
<Layout version="1">
  <Panel id="curtain" layer="tooltip" background="#0b1030" hit="none" opacity="0">
    <Timeline name="rise"><Track property="opacity" from="1" to="0" duration="0.5s"/></Timeline>
  </Panel>

  <Script><![CDATA[
    local state = require "game.state"
    require "game.auction"
    require "game.combat"
    require "game.controls"
    require "game.inventory"
    require "game.travel"

    -- The screen is kept in the data, which outlasts a hot reload.
    local function show(path)
      if ui.data.screen then ui.close(ui.data.screen) end
      ui.data.screen = path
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

    ui.data.screen = ui.data.screen or "screens/login.xml"
    ui.open(ui.data.screen)
  ]]></Script>
</Layout>
