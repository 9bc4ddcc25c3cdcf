<Layout version="1">
  <Import src="Transition/Main.xml"/>
  <Import src="Transition/BOSS.xml"/>
  <Import src="Transition/BOSS_SKILL.xml"/>
  <Import src="Transition/TRAP.xml"/>
  <Import src="Transition/GoodHit.xml"/>
  <Import src="Transition/PowerUp.xml"/>
  <Import src="Transition/PathDemo.xml"/>

  <TransitionMain id="main" size="100% 100%"/>

  <Script><![CDATA[
    local function count_up(effect)
      coroutine.wrap(function()
        for step = 1, 10 do
          if effect.alive then effect:find("value").text = tostring(10000 + 123 * step) end
          ui.wait(0.03)
        end
      end)()
    end

    local function show(component)
      local buttons = ui.find("main/g0")
      local effect = ui.screen:add(ui.create(component, { id = "effect", side = "center" }))
      buttons.visible = false
      effect:on("cue", function(_, event)
        if event.cue == "play_num_now" then count_up(effect) end
      end)
      local function finish()
        effect:remove()
        buttons.visible = true
      end
      -- The paths go round for ever.
      if component == "PathDemo" then effect:on("click", finish) end
      effect:play("t0"):on_finish(function()
        if component ~= "PathDemo" then finish() end
      end)
    end

    for number, component in ipairs { "BOSS", "BOSS_SKILL", "TRAP", "GoodHit", "PowerUp", "PathDemo" } do
      ui.find("main/btn" .. number - 1):on("click", function() show(component) end)
    end
  ]]></Script>
</Layout>
