-- What the play tests share. It is joined into one line, so comments start at the margin.
function same(got, wanted)
  if got ~= wanted and not (math.type(got) and math.type(wanted) and math.abs(got - wanted) < 1e-4) then error(("expected %s, got %s"):format(wanted, got), 2) end
end
function has(text, part)
  if not tostring(text):find(part, 1, true) then error(("expected `%s` in: %s"):format(part, text), 2) end
end
function lacks(text, part)
  if tostring(text):find(part, 1, true) then error(("expected no `%s` in: %s"):format(part, text), 2) end
end
function rect(id) return ("%g %g %g %g"):format(editor.rect(id)) end
function selected() return table.concat(editor.selection(), " ") end
-- Runs a command from the command palette.
function command(title) play.key("ctrl+k") play.type(title) play.key("enter") play.frame() end
function answer(text) play.type(text) play.key("enter") play.frame() end
-- Opens a new file with these elements, at one pixel a unit with the screen's corner in view.
function layout(name, xml)
  editor.write(name, '<Layout version="1">\n' .. xml .. "</Layout>\n")
  play.key("ctrl+p") answer(name)
  play.key("ctrl+1")
  local x, y = editor.point(0, 0)
  local canvas = ui.find("canvas").rect
  play.move("canvas")
  play.touchpad(x - canvas.x - 30, y - canvas.y - 30)
end
-- Clicks, long enough after the last click not to make a double one.
function click(...) play.wait(0.6) play.click(...) play.frame() end
-- Selects a widget on the canvas. One that is inside another takes Ctrl, unless the selection is beside it.
function pick(id)
  click(editor.at(id))
  if editor.parent(id) ~= "Layout" and #editor.selection() == 1 and selected() ~= id then play.hold("ctrl") click(editor.at(id)) play.hold() end
end
function drag(x, y, to_x, to_y)
  play.wait(0.6) play.move(x, y) play.down(x, y)
  play.move((x + to_x) / 2, (y + to_y) / 2) play.move(to_x, to_y) play.up(to_x, to_y) play.frame()
end
function by(dx, dy, x, y) drag(x, y, x + dx, y + dy) end
function middle(id)
  local box = (type(id) == "string" and assert(ui.find(id), id) or id).rect
  return box.x + box.width / 2, box.y + box.height / 2
end
function carry(id, to_x, to_y) local x, y = middle(id) drag(x, y, to_x, to_y) end
function retype(id, text) click(id) play.key("ctrl+a") play.key("backspace") answer(text) end
function find_property(name) click("inspector_search") play.key("ctrl+a") play.key("backspace") play.type(name) end
function set(name, text) find_property(name) retype("prop_" .. name:gsub("-", "_"), text) end
-- The shown widget, or the part of one, that has this text.
function showing(text, within)
  for _, child in ipairs((type(within) == "string" and ui.find(within) or within).children) do
    local ok, own = pcall(function() return child.text end)
    local found = child.visible and (ok and own == text and child or showing(text, child))
    if found then return found end
  end
end
-- Picks the next choice of a dropdown that starts with this letter.
function choose(id, letter) click(id) play.key(letter) play.key("enter") play.frame() end
-- Opens a property's menu, and clicks one of its commands.
function field(name, command) find_property(name) click("more_" .. name:gsub("-", "_")) click("do_field_" .. command) end
-- The tile of the assets panel with this name, after a search for it.
-- A long name is shortened in its caption, but the tooltip has the whole path.
function asset(name)
  editor.run("show-assets") click("assets_search") play.key("ctrl+a") play.key("backspace") play.type(name) play.frame()
  local function by_path(within)
    for _, child in ipairs(within.children) do
      local found = child.visible and (tostring(child.tooltip):sub(-#name - 1) == "/" .. name and child or by_path(child))
      if found then return found end
    end
  end
  local caption = showing(name, "assets")
  return caption and caption.parent or by_path(ui.find("assets")) or error("no asset " .. name, 2)
end
function twice(...) play.wait(0.6) play.double_click(...) play.frame() end
function from_menu(tile, item) click(tile, "right") click(item) end
