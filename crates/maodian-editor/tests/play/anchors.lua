layout("a.xml", [[
  <Button id="a" pos="60 60" size="100 40"/>
  <Button pos="300 200" size="120 60"/>
  <Panel id="c" pos="100 360" size="160 60" background="#444"/>
]])
-- A pin that is dragged to an edge attaches there. The target gets an id, and the widget stays.
pick("a")
local x, y = editor.grip("right")
drag(x, y, editor.point(300, 230))
same(editor.attribute("a", "right"), "button.left-140") same(rect("a"), "60 60 100 40")
click(editor.grip("top")) same(editor.attribute("a", "top"), "60")
editor.picture("anchors")

local before = editor.text()
pick("button")
x, y = editor.grip("left")
drag(x, y, editor.at("a", 1, 0.5))
has(editor.complaint(), "in a circle") same(editor.text(), before)

pick("c")
x, y = editor.grip("point")
drag(x, y, editor.at("button", 1, 1))
same(editor.attribute("c", "to"), "button") same(editor.attribute("c", "side"), "bottom-right")
same(rect("c"), "100 360 160 60")

click("preset_bottom_right") same(editor.attribute("c", "to"), nil) same(rect("c"), "100 360 160 60")
click("preset_stretch_x") same(editor.attribute("c", "right"), "-1020") same(rect("c"), "100 360 160 60")
click("preset_dock_bottom") same(rect("c"), "0 660 1280 60")

-- The screen is resized by its corner, and the dock follows.
play.key("ctrl+0")
by(-100, -60, editor.grip("screen"))
local _, top, width = editor.rect("c")
assert(width < 1200 and top < 640, rect("c"))

layout("b.xml", '  <Button id="hud" to="safe" size="80 40"/>\n')
choose("device", "p") same(rect("hud"), "47 0 80 40")
editor.picture("notch")
editor.run("rotate-device") same(rect("hud"), "0 47 80 40")

-- A size that is taken from another widget keeps its target when resized, and becomes a number when that goes.
layout("c.xml", '  <Button id="t" pos="20 20" size="100 40"/>\n  <Button id="u" pos="20 100" size="t.width+16 fit"/>\n')
pick("u")
by(10, 0, editor.grip("handle", 1, 0.5)) same(editor.attribute("u", "size"), "t.width+26 fit")
pick("t") play.key("delete") play.frame()
same(editor.attribute("u", "size"), "126 fit")
