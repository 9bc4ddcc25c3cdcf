<?xml version="1.0" encoding="UTF-8"?>
<!-- The world map. The view pans and zooms by itself; pins and names undo its zoom, and so keep their size. -->
<Layout version="1">
  <Import src="../parts/prompts.xml"/>
  <Import src="../parts/land.xml"/>

  <Component name="Pin" place="{nil}">
    <Button pos="{place.x} {place.y}" pivot="center" size="36 36" radius="50%" scale="{1 / atlas.zoom}" shadow="0 3 6 #0008"
            background="linear-gradient(180deg, #2c3e60, #101828)" border="2 #c9a358" color="{palette.gold}"
            alt="{msg('place-name', place)}" autofocus="{place.region == atlas.here}"
            on-click="choose(place.region)" on-focus="choose(place.region)">
      <When state="hover" background="linear-gradient(180deg, #435c8c, #1a2740)"/>
      <When if="{atlas.region == place.region}" background="linear-gradient(180deg, #ffe9a8, #d0a252)" color="{palette.on_accent}"/>
      <When state="focus-visible" ring="3 {palette.link}"/>
      <Icon name="{if(place.level > units[1].level, 'lock', place.icon)}" side="center" size="19 19"/>
      <Label text="{msg('place-name', place)}" side="bottom" pivot="top" pos="0 3" style="over-world" font-size="14" color="{palette.cream}"/>
      <Portrait side="top" pivot="bottom" pos="0 2" size="38 38" visible="{place.region == atlas.here}"/>
    </Button>
  </Component>

  <Component name="ZoomButton" icon="" factor="1">
    <Button size="34 34" padding="0" focusable="false" background="{palette.glass}" border="1 #e2b76260" color="{palette.gold}"
            on-click="ui.find('chart'):zoom_to(ui.data.atlas.zoom * factor)">
      <Icon name="{icon}" side="center" size="18 18"/>
    </Button>
  </Component>

  <Window id="atlas" title="@atlas" visible="{open.atlas}" modal="true" size="1120 636" layout="row" gap="18" on-pad="hear_button(event)">
    <Panel width="820" layout="column" gap="10">
      <Panel height="504">
        <ScrollView id="chart" size="100% 100%" scroll-bars="never" bounce="false"
                    zoom="{atlas.zoom}" min-zoom="0.586" max-zoom="2.5">
          <Land id="land" on-choose="choose(event.region)" on-context="mark(event.x, event.y)">
            <Repeat id="sights" items="{sights}" layout="none" hit="none" opacity="{if(atlas.zoom > 0.9, 1, 0)}" transition="opacity 0.2s">
              <Panel pos="{item.x} {item.y}" pivot="center" size="11 11" radius="50%" scale="{1 / atlas.zoom}" background="#fff0c8" border="2 #10182c">
                <Label text="{msg('sight-name', item)}" side="bottom" pivot="top" pos="0 2" style="over-world" font-size="12" color="#fff0c8"/>
              </Panel>
            </Repeat>
            <Icon id="marker" name="flag" pos="{atlas.marker.x or 0} {atlas.marker.y or 0}" pivot="0.2 0.9" size="28 28" scale="{1 / atlas.zoom}"
                  visible="{atlas.marker ~= nil}" color="#ff6a5a" outline="2 #10182c"/>
            <Repeat id="pins" items="{places}" layout="none"><Pin place="{item}"/></Repeat>
          </Land>
        </ScrollView>
        <Panel border="1 #a98748"/>
        <Icon name="crosshair" side="center" size="22 22" color="#ffffffc0" visible="{input_device() == 'pad'}"/>
        <Panel side="bottom-right" pos="-12 -12" layout="column" gap="6">
          <ZoomButton id="zoom_in" icon="plus" factor="1.4" alt="@atlas-zoom-in"/>
          <ZoomButton id="zoom_out" icon="minus" factor="{1 / 1.4}" alt="@atlas-zoom-out"/>
        </Panel>
      </Panel>

      <Panel id="hints" height="24" layout="row" gap="22" align="center" justify="center">
        <Label text="@atlas-hint-mouse" style="note" visible="{input_device() == 'mouse'}"/>
        <Label text="@atlas-hint-touch" style="note" visible="{input_device() == 'touch'}"/>
        <Panel layout="row" gap="22" visible="{input_device() == 'keyboard'}">
          <Hint text="@atlas-choose"><KeyCap text="Tab"/></Hint>
          <Hint text="@atlas-zoom"><KeyCap text="−"/><KeyCap text="+"/></Hint>
          <Hint text="@close"><KeyCap text="Esc"/></Hint>
        </Panel>
        <Panel layout="row" gap="22" visible="{input_device() == 'pad'}">
          <Hint text="@atlas-choose"><PadCap button="left-stick"/></Hint>
          <Hint text="@atlas-pan"><PadCap button="right-stick"/></Hint>
          <Hint text="@atlas-zoom"><PadCap button="left-trigger"/><PadCap button="right-trigger"/></Hint>
          <Hint text="@atlas-mark"><PadCap button="west"/></Hint>
          <Hint text="@atlas-travel"><PadCap button="north"/></Hint>
        </Panel>
      </Panel>
    </Panel>

    <Panel width="0" grow="1" layout="column" align="center" gap="10" padding="18 26 18 18" style="well">
      <Panel size="76 76" radius="50%" background="radial-gradient(#34466a, #101828)" border="2 #c9a358">
        <Icon name="{atlas.place.icon}" side="center" size="38 38" color="{palette.gold}"/>
      </Panel>
      <Label id="place_name" text="{msg('place-name', {region = atlas.region})}" width="100%" text-align="center" style="heading" font-size="20"/>
      <Label text="{msg('place-level', {level = atlas.place.level})}" font-size="14" color="{if(atlas.place.level > units[1].level, sides.foe, '#8dffb0')}"/>
      <Rule width="180"/>
      <Label text="{msg('place-story', {region = atlas.region})}" width="100%" font-size="14" color="{palette.text_muted}"/>
      <Panel width="100%" height="0" grow="1">
        <Image src="/art/glow.webp" side="center" size="200 200" blend="add" tint="#5a4a34"/>
        <Clip src="/art/figures/{atlas.place.dweller}.webp" cells="2 2" fps="4" side="center"/>
      </Panel>
      <Button id="travel" text="{if(atlas.region == atlas.here, msg('atlas-here'), msg('atlas-travel'))}" style="primary" size="100% 40"
              enabled="{atlas.region ~= atlas.here and atlas.place.level &lt;= units[1].level}" on-click="travel()">
        <When state="disabled" background="{palette.raised}" radius="6" color="{palette.text_disabled}"/>
      </Button>
    </Panel>
  </Window>

  <Script><![CDATA[
    local data = ui.data

    function choose(region) ui.post("choose-region", region) end

    function travel() ui.post("travel", data.atlas.region) end

    -- Plants the flag under a point of the screen.
    function mark(screen_x, screen_y)
      local x, y = ui.find("land"):to_local(screen_x, screen_y)
      data.atlas.marker = { x = x, y = y }
    end

    function hear_button(event)
      if event.button == "west" then
        local chart = ui.find "chart"
        mark(chart:to_screen(chart.rect.width / 2, chart.rect.height / 2))
      elseif event.button == "north" then
        travel()
      else
        return
      end
      event:stop()
    end
  ]]></Script>
</Layout>
