layout("a.xml", [[
  <Particles id="a" pos="150 120" size="80 80" playing="false"/>
  <Particles pos="400 120" rate="2"/>
]])
local function got(name) return editor.attribute("a", name) end
click(editor.row("a"))
click("particles_fire") same(got("gravity"), "0 -80") editor.picture("particles")
click("particles_burst") same(got("gravity"), nil) same(got("burst"), "90")
play.key("ctrl+z") same(got("burst"), nil) play.key("ctrl+y")

-- A burst that waits for a script plays again and again while it is selected.
local bursts, last = 0, 0
for _ = 1, 20 do
  play.wait(0.1)
  local count = editor.value("a", "count")
  bursts = bursts + (count > last and 1 or 0) last = count
end
assert(bursts >= 2, bursts) same(got("playing"), "false")

local x, y = editor.handle("angle")
drag(x, y, editor.at("a", 2, 0.5)) same(got("angle"), "90")
x, y = editor.handle("spread")
drag(x, y, editor.at("a", 1.5, 1.5)) same(got("spread"), "90")

find_property("life") retype("second_life", "2") same(got("life"), "0.6s 2s")
find_property("gravity") retype("prop_gravity", "50") same(got("gravity"), "50 0")
find_property("-curve")
local graph = ui.find("size_graph").rect
by(0, -40, graph.x + graph.width / 2, graph.y + graph.height / 2) same(got("size-curve"), "1 2 0")
click("size_curve_add") same(got("size-curve"), "1 2 0 0")
click("color_curve_2") click("palette_accent") play.key("escape") same(got("color-curve"), "white {palette.accent} #ff600000")
click("color_curve_remove") same(got("color-curve"), "white {palette.accent}")
editor.picture("curves")
editor.run("select-none") same(editor.value("a", "playing"), false)
