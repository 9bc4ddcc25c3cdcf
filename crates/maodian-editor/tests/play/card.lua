-- A card that a growing star reveals, built with the pointer and plain numbers.
layout("a.xml", "")
local function enter(id, text) click(id) answer(text) end
local function add(type, x, y)
  click("palette_search") play.key("ctrl+a") play.type(type) play.frame() carry("add_" .. type, editor.point(x, y))
end

add("Panel", 120, 80) click("prop_size") play.type("240") play.key("tab") play.frame() answer("320")
enter("prop_pos", "280") enter("second_pos", "60") by(16, 16, editor.handle("corner-1"))
click("swatch_background") enter("color_code", "ffcc55") click("fill_radial")
by(0, -60, editor.handle("gradient-center")) click(editor.handle("stop-2")) enter("color_code", "7a2040")
editor.picture("editor-gradient")
play.key("escape") play.frame()

play.key("p")
for _, point in ipairs { { 400, 120 }, { 430, 190 }, { 500, 220 }, { 430, 250 }, { 400, 320 }, { 370, 250 }, { 300, 220 }, { 370, 190 } } do
  click(editor.point(point[1], point[2]))
end
click(editor.handle("point-1")) play.key("enter") play.frame() play.key("ctrl+alt+m")
find_property("pivot") click("pick_pivot") answer("center")

editor.run("show-timeline") click("timeline_new") answer("reveal") click("timeline_record")
set("scale", "0") click(editor.lane(0, 0.8)) set("scale", "6") click("timeline_record") click("mode_done")

find_property("") add("Particles", 660, 220) click("particles_fire") editor.picture("editor-particles")
click("particles_burst")

assert(editor.text():find("\n    <Timeline"), "the timeline is inside the card")
same(editor.problems()[1], nil) same(editor.attribute("panel", "mask-by"), "shape")
same(editor.attribute("panel", "background"), "radial-gradient(at 50% 31%, #ffcc55, #7a2040)")
has(editor.text(), '<Key at="0.8s" value="6"/>') same(editor.attribute("particles", "burst"), "90")
