<?xml version="1.0" encoding="UTF-8"?>
<!-- All that is on the screen once the player is in the world. -->
<Layout version="1">
  <Import src="world.xml"/>
  <Import src="hud.xml"/>
  <Import src="actions.xml"/>
  <Import src="chat.xml"/>
  <Import src="bag.xml"/>
  <Import src="ranking.xml"/>
  <Import src="settings.xml"/>
  <Import src="gallery.xml"/>
  <Import src="tutorial.xml"/>

  <Script><![CDATA[
    local WINDOW_KEYS = { b = "bag", r = "ranking", g = "gallery", o = "settings" }

    ui.on("toggle", function(window)
      local was_open = ui.data.open[window]
      for name in pairs(ui.copy(ui.data.open)) do ui.data.open[name] = name == window and not was_open end
    end)

    ui.screen:on("key", function(_, event)
      if event.ctrl or event.alt or event.meta or ui.focused and ui.focused.type:find "Edit" then return end
      local skill = math.tointeger(tonumber(event.key))
      if WINDOW_KEYS[event.key] then
        ui.post("toggle", WINDOW_KEYS[event.key])
      elseif skill and ui.data.skills[skill] then
        ui.post("cast", skill)
      elseif event.key == "enter" and not ui.focused then
        ui.find("say"):focus()
      else
        return
      end
      event:stop()
    end)
  ]]></Script>
</Layout>
