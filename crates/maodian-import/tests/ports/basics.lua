local windows = require "windows"
local main, container, back = ui.find("main"), ui.find("main/container"), ui.find("main/btn_Back")

-- What each demo does beyond what its component does by itself.
local set_up = {}

function set_up.Text(demo)
  demo:find("n12"):on("link", function(self, event) self.markup = "You clicked " .. ui.escape(event.link) end)
  demo:find("n25"):on("click", function() demo:find("n24").text = demo:find("n22").text end)
end

function set_up.Grid(demo)
  local names = { "Windows", "macOS", "Linux", "Android", "iOS", "Web" }
  demo:find("list1"):on("row", function(_, event)
    event.row:find("t0").text = event.index
    event.row:find("t1").text = names[event.index]
    event.row:find("star").value = (event.index % 3 + 1) * 100 / 3
  end)
  demo:find("list2"):on("row", function(_, event)
    event.row:find("t1").text = names[event.index]
    event.row:find("mc").playing = event.index % 2 == 1
  end)
  for _, id in ipairs { "list1", "list2" } do demo:find(id).count = #names end
end

function set_up.Window(demo)
  demo:find("n0"):on("click", function() windows.show("WindowA", "window_a"):find("n6").count = 6 end)
  demo:find("n1"):on("click", function() windows.show("WindowB", "window_b"):play("t1") end)
end

function set_up.Popup(demo)
  for _, id in ipairs { "n0", "n1" } do
    demo:find(id):on("click", function(self) ui.find("menu"):open(self.rect.x, self.rect.y + self.rect.height) end)
  end
end

function set_up.Depth(demo)
  local board, count = demo:find("n22"), 0
  board:find("n0").z = 100
  windows.drag_by(board:find("n0"), board:find("n0"))
  for id, look in pairs { btn0 = { "red", 0 }, btn1 = { "lime", 200 } } do
    demo:find(id):on("click", function()
      count = count + 1
      local pos = { 10 * count, 10 * count }
      board:add(ui.create("Panel", { pos = pos, size = { 150, 150 }, border = "1 black", background = look[1], z = look[2] }))
    end)
  end
end

function set_up.Drag_Drop(demo)
  windows.drag_by(demo:find("a"), demo:find("a"))
  windows.drag_by(demo:find("d"), demo:find("d"))
  demo:find("b"):set { draggable = true, drag_data = demo:find("b").icon }
  demo:find("c"):on("drop", function(self, event) self.icon = event.data end)
end

function set_up.ProgressBar(demo)
  for _, bar in ipairs(demo.children) do bar:tween({ value = 100 }, 3, { from = { value = 0 }, loop = true }) end
end

back.visible = false
back:on("click", function()
  main.c1 = 0
  back.visible = false
end)

for _, button in ipairs(ui.find("main/btns").children) do
  local name = button.id:sub(#"btn_" + 1)
  button:on("click", function()
    container:remove_children()
    local demo = container:add(ui.create("Demo_" .. name, { id = "demo" }))
    if set_up[name] then set_up[name](demo) end
    main.c1 = 1
    back.visible = true
  end)
end
