<Layout version="1">
  <!-- Shows the components that the packages export. Replace it with the game's first screen. -->
  <Panel id="stage"/>
  <List id="choices" side="top-right" size="320 100%-48" items="{screens}" row-height="28" select="single"
        background="{palette.surface}" on-change="show(event.item)"/>
  <Button id="toggle" side="bottom-right" pos="-8 -8" text="Components"
          on-click="ui.find('choices').visible = not ui.find('choices').visible"/>
  <Script src="screens.lua"/>
  <Script>
    local open_file

    function show(screen)
      ui.find("stage"):remove_children()
      if open_file then ui.close(open_file) end
      open_file = screen.file
      ui.open(open_file)
      local place = { id = "shown", side = "center", pivot = "center", max_size = "100% 100%" }
      ui.find("stage"):add(ui.create(screen.component, place))
      ui.find("choices").visible = false
    end
  </Script>
</Layout>
