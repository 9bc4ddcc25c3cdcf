<Layout version="1">
  <Component name="Damage" amount="0">
    <Label text="{amount}">
      <Timeline autoplay="true" easing="linear" on-finish="self:remove()">
        <Track property="translate" to="0 -70" duration="1s"/>
        <Track property="opacity" to="0" duration="1s"/>
      </Timeline>
    </Label>
  </Component>

  <Panel id="world" layer="world" font-size="14"/>

  <Script><![CDATA[
    local world = ui.find("world")

    ui.on("frame", function(frame)
      for hit = frame * 4, frame * 4 + 3 do
        local x, y = hit * 131 % 1800, 100 + hit * 71 % 900
        world:add(ui.create("Damage", { amount = 100 + hit * 7919 % 99900, pos = { x, y } }))
      end
    end)
  ]]></Script>
</Layout>
