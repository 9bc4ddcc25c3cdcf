layout("a.xml", '  <Button id="a" pos="40 40" size="80 30"/>\n')
local function box(id) return assert(ui.find(id), id).rect end
local function within(id, across, down) return box(id).x + box(id).width * across, box(id).y + box(id).height * down end
local function group_of(panel) return ui.find("panel_" .. panel).parent.id end

-- Onto a strip of tabs, before the first.
carry("tab_assets", within("tab_problems", 0.1, 0.5))
same(group_of("assets"), "area_bottom") assert(box("tab_assets").x < box("tab_problems").x)
same(ui.find("panel_assets").visible, true) same(ui.data.focused_panel, "assets")

-- The targets show during the drag, and Escape takes it back.
local x, y = middle("tab_assets")
play.wait(0.6) play.down(x, y) play.move(x, y - 40) play.move(within("area_right", 0.5, 0.9)) play.frame()
same(ui.data.docking.side, "bottom") editor.picture("editor-docking")
play.key("escape") play.up(within("area_right", 0.5, 0.9)) play.frame()
same(ui.data.docking, nil) same(group_of("assets"), "area_bottom")

-- Onto a group's side, the canvas's side, and the window's.
carry("tab_assets", within("area_right", 0.5, 0.9))
same(box("panel_assets").x, box("panel_inspector").x) assert(box("tab_assets").y > box("panel_inspector").y + 300)
local height = box("panel_assets").height
by(0, -50, middle("split_group1")) same(box("panel_assets").height, height + 50)
carry("tab_data", within("canvas_area", 0.1, 0.5))
same(box("panel_data").x + 281, box("canvas_area").x)
carry("tab_console", box("docks").width / 2, box("docks").y + box("docks").height - 4)
same(box("panel_console").width, box("docks").width)

-- The middle of the canvas floats a panel. It can then be moved and resized, and takes other tabs.
carry("tab_assets", within("canvas_area", 0.5, 0.3))
same(ui.find("split_group1"), nil) same(editor.is_on("float-panel"), true)
local window = ui.find("panel_assets").parent.parent.id
local start = box(window)
by(-60, 20, start.x + start.width - 60, start.y + 16) same(box(window).x, start.x - 60) same(box(window).y, start.y + 20)
by(40, -100, start.x - 68 + start.width, start.y + 12 + start.height) same(box(window).width, start.width + 40)
carry("tab_palette", middle(window)) same(group_of("palette"), group_of("assets")) same(ui.find("pane_lower_left"), nil)
editor.picture("floating")

-- A widget that is dropped on the floating panel doesn't reach the canvas behind it.
local before = editor.text()
carry("add_Label", within(window, 0.5, 0.9)) same(editor.text(), before)

-- A closed panel opens where it was.
click("tab_palette", "middle") same(ui.find("tab_palette"), nil)
click("menu_window") click("menu_panels") editor.picture("panels") click("open_palette")
same(group_of("palette"), group_of("assets"))
click("close_right") same(group_of("actions"), "area_right") same(ui.find("tab_inspector"), nil)
click("close_right") same(ui.find("pane_right"), nil)
command("Open a panel") answer("Inspector") same(box("pane_right").width, 300)
click("tab_assets", "right") click("tab_float") same(group_of("assets"), "area_lower_left")

command("Reset panels")
same(group_of("data"), "area_bottom") same(group_of("palette"), "area_lower_left") same(#ui.find("floats").children, 0)

-- In a small window, every tab stays in view, in both languages.
play.resize(1280, 720)
local beside = { "source", "styles", "slices", "devices", "project" }
for _, panel in ipairs(beside) do editor.run("open-panel") answer(panel) end
for _, language in ipairs { "chinese", "english" } do
  editor.run("language-" .. language) play.frame()
  for _, panel in ipairs(beside) do
    local tab = box("tab_" .. panel)
    assert(tab.x + tab.width <= box("close_beside").x + 1 and tab.y == box("strip_beside").y, panel)
  end
  editor.picture("small-" .. language)
end
