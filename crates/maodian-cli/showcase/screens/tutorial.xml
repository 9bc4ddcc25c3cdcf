<?xml version="1.0" encoding="UTF-8"?>
<Layout version="1">
  <Import src="../parts/common.xml"/>

  <TutorialMask id="tutorial" visible="false" page="greet" hole-margin="8" shade="#060a1898" filter="smooth">
    <When if-page="strike bag" hole-radius="50%"/>
    <Part name="hole" ring="3 {palette.gold}"/>

    <Panel id="lesson" to="safe" side="center" width="470" layout="column" gap="8" padding="108 22 24 20" hit="self"
           background="/art/frames/window.webp" slice="28" color="{palette.cream}">
      <When if-page="strike" side="bottom-right" pos="-28 -150"/>
      <When if-page="bag" side="top-right" pos="-230 104"/>
      <When if-page="wield" pos="220 -30"/>
      <Portrait face="elder" side="top-left" pos="16 18"/>
      <Label text="{msg('unit-name', {kind = 'elder'})}" bold="true" color="{palette.gold}"/>
      <RichText markup="{msg('lesson', {step = lesson})}" reveal-speed="70"/>
      <Panel layout="row" gap="8" justify="end">
        <Button id="skip" text="@lesson-skip" style="ghost" font-size="14" color="#a3aec4" visible="{lesson ~= 'farewell'}" on-click="stop()"/>
        <Button id="next" text="@lesson-next" style="primary" height="34" font-size="14" autofocus="true"
                visible="{lesson == 'greet' or lesson == 'farewell'}" on-click="advance()"/>
      </Panel>
    </Panel>
  </TutorialMask>

  <Script><![CDATA[
    local function first_slot() return ui.find("slots").children[1] end

    -- A step ends with the message that its widget posts.
    local STEPS = {
      { name = "greet" },
      { name = "strike", ends_on = "cast", target = function() return ui.find "attack" end },
      { name = "bag", ends_on = "toggle", target = function() return ui.find "open_bag" end },
      { name = "wield", ends_on = "use-item", target = first_slot },
      { name = "farewell" },
    }

    local mask, at, listener = ui.find "tutorial", 0, nil

    function stop()
      if listener then listener:cancel() end
      mask.visible, ui.data.account.is_guided = false, false
    end

    function advance()
      stop()
      at = at + 1
      local step = STEPS[at]
      if not step then return end
      local target = step.target and step.target()
      ui.data.lesson, ui.data.open.bag = step.name, step.name == "wield"
      mask:set { visible = true, page = step.name }
      mask["for"] = target
      listener = step.ends_on and ui.on(step.ends_on, function() ui.after(0, advance) listener:cancel() end)
      ui.after(0, function() (target or ui.find "next"):focus() end)
    end

    local function start()
      at = 0
      advance()
    end

    ui.on("guide", start)
    if ui.data.account.is_guided then start() end
  ]]></Script>
</Layout>
