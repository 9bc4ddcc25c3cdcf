-- Presses the controls and handles of looks at random.
layout("a.xml", [[
  <Panel id="card" pos="40 40" size="200 140" radius="8" shadow="2 red" effects="glow(4) sepia()"
         background="radial-gradient(circle 60 at left top, red 10px 20px, 40%, {palette.accent}, #0000)"/>
  <Shape id="blob" pos="280 40" size="80 80" view-box="24 24" path="M2 2 h20 a8 8 0 0 1 0 20 z m4 4 l4 4" background="teal"/>
  <Particles id="dust" pos="300 200" size="40 40" rate="2"/>
]])
local before = editor.text()
local function any(list) return list[math.random(#list)] end
local function spot() return editor.point(math.random(0, 400), math.random(0, 260)) end
local function use(ids)
  local control = ui.find(any(ids))
  if not control or not control.visible then return end
  local x, y = middle(control)
  if math.random(2) == 1 then click(x, y) else by(math.random(-60, 60), math.random(-20, 20), x, y) end
end
local function pull(names)
  local is_shown, x, y = pcall(editor.handle, any(names))
  if is_shown then drag(x, y, spot()) end
end
local scenes = {
  { "card", "background", function() click("swatch_background") end, function()
    use { "stops", "stops", "fill_linear", "fill_radial", "fill_conic", "gradient_reverse", "stop_remove", "drag_stop_position", "color" }
    pull { "stop-1", "stop-3", "gradient-start", "gradient-end", "gradient-center", "gradient-height" }
  end },
  { "card", "shadow", function() end, function()
    use { "expand_shadow", "shadow_1_inset", "drag_shadow_1_blur", "drag_shadow_1_spread", "shadow_2_up", "shadow_1_remove" }
    pull { "corner-1", "corner-3" }
  end },
  { "blob", "path", function() editor.run("pen-edit") end, function()
    editor.run(any { "pen-curve", "pen-remove", "pen-close", "pen-edit" })
    pull { "point-1", "point-2", "point-4", "before-2", "after-2" }
  end },
  { "dust", "-curve", function() end, function()
    use { "size_graph", "size_curve_add", "size_curve_remove", "color_curve_add", "color_curve_remove" }
    pull { "angle", "spread" }
  end },
}
for _, scene in ipairs(scenes) do
  local last = editor.text()
  click(editor.row(scene[1])) find_property(scene[2]) scene[3]()
  for _ = 1, 6 do scene[4]() same(editor.complaint(), nil) end
  same(editor.problems()[1], nil) assert(editor.text() ~= last, scene[2])
end
for _ = 1, 60 do editor.run("undo") end
same(editor.text(), before)
