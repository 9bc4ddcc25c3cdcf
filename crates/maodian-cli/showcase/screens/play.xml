<?xml version="1.0" encoding="UTF-8"?>
<!-- All that is on the screen once the player is in the world. -->
<Layout version="1">
  <Import src="world.xml"/>
  <Import src="hud.xml"/>
  <Import src="actions.xml"/>
  <Import src="chat.xml"/>
  <Import src="bag.xml"/>
  <Import src="talents.xml"/>
  <Import src="auction.xml"/>
  <Import src="atlas.xml"/>
  <Import src="ranking.xml"/>
  <Import src="settings.xml"/>
  <Import src="gallery.xml"/>
  <Import src="tutorial.xml"/>

  <Script><![CDATA[
    local chords = ui.shared "game.chords"

    ui.on("toggle", function(window)
      local was_open = ui.data.open[window]
      for name in pairs(ui.copy(ui.data.open)) do ui.data.open[name] = name == window and not was_open end
    end)

    -- Does what a key or a button is bound to. `device` is "key" or "pad".
    local function act(device, control, event)
      for _, action in ipairs(ui.data.actions) do
        if ui.data.bindings[action.name][device] == control then
          event:stop()
          if action.skill then
            ui.post("cast", action.skill)
          elseif not event.repeated then
            ui.post("toggle", action.name)
          end
        end
      end
    end

    ui.screen:on("key", function(_, event)
      if ui.focused and ui.focused.type:find "Edit" then return end
      if event.key == "enter" and not ui.focused then
        ui.find("say"):focus()
        event:stop()
      else
        act("key", chords.id(event), event)
      end
    end)

    ui.screen:on("pad", function(_, event) act("pad", event.button, event) end)

    -- The meter gets its own folder and what is listed here, and nothing else of the game.
    local METER = "addons/meter/main.xml"
    local SANDBOX = { data = "addons.meter", hear = { "damage-dealt" }, send = { "meter-report" }, files = { "art/skills" } }

    ui.watch("settings.has_meter", function(is_on)
      if is_on then ui.open(METER, nil, { single = true, sandbox = SANDBOX }) else ui.close(METER) end
    end)
    ui.find("hud"):on("hide", function() ui.close(METER) end)
    ui.on("meter-report", function(total)
      ui.find("notices"):push(ui.translate("meter-report", { total = tostring(math.tointeger(total) or 0) }))
    end)
  ]]></Script>
</Layout>
