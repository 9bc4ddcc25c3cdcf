<Layout version="1">
  <Import src="Bag/Main.xml"/>
  <Import src="Bag/BagWin.xml"/>

  <BagMain id="main" size="100% 100%"/>

  <Script><![CDATA[
    local windows = require "windows"
    local icons = { "/Basics/images/r3.png", "/Basics/images/r4.png", "/Basics/images/i256.png" }

    ui.data.bag = {}
    for slot = 1, 45 do ui.data.bag[slot] = { icon = icons[slot % #icons + 1], title = slot } end

    ui.find("main/bagBtn"):on("click", function()
      if ui.find("bag") then return end
      local window = windows.show("BagWin", "bag")
      window:tween({ scale = 1 }, 0.3, { from = { scale = 0.1 }, easing = "out-quad" })
      local list = window:find("list")
      list.items = bind("bag")
      list:on("change", function(_, event)
        window:find("n11").src = event.item.icon
        window:find("n13").text = "Slot " .. event.index
      end)
    end)
  ]]></Script>
</Layout>
