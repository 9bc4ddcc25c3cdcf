layout("a.xml", [[
  <Shape id="tri" pos="400 40" points="40,0 80,70 0,70" background="gold"/>
  <Label id="coin" pos="390 250" size="20 20" text="o"/>
]])
local function path() return editor.attribute("shape", "path") end
local function pull(x, y, dx, dy) by(dx, dy, editor.point(x, y)) end

-- Clicks make corners and a drag a curve. The widget's rectangle follows its outline.
play.key("p") click(editor.point(100, 100)) click(editor.point(200, 60))
same(path(), "M0 40 L100 0") same(rect("shape"), "100 60 100 40")
pull(200, 160, -40, 0) editor.picture("pen") has(path(), "C100 0 140 100 100 100")
play.key("ctrl+z") same(path(), "M0 40 L100 0")
click(editor.point(200, 160)) click(editor.handle("point-1")) same(path(), "M0 40 L100 0 L100 100 Z")

-- A click on the line adds a point.
pull(200, 110, 30, 0) same(path(), "M0 40 L100 0 L130 50 L100 100 Z")
twice(editor.handle("point-3")) same(path(), "M0 40 L100 0 C100 0 130 25 130 50 C130 75 100 100 100 100 Z")
by(0, 10, editor.handle("after-3")) has(path(), "130 25 130 50 C130 85")
play.key("delete") play.frame() same(path(), "M0 40 L100 0 L100 100 Z")
by(-20, 0, editor.handle("point-1")) play.key("down") play.frame()
same(path(), "M0 41 L120 0 L120 100 Z") same(rect("shape"), "80 60 120 100")
play.key("escape") play.frame() same(editor.is_on("tool-pen"), false) same(selected(), "shape")

-- Resizing stretches what the pen drew, and the pen then goes on from there.
set("size", "240") play.key("p") by(-20, 0, editor.handle("point-1")) play.key("enter") play.frame()
same(path(), "M0 41 L130 0 L130 100 Z") same(rect("shape"), "60 60 260 100")
find_property("pivot") click("pick_pivot") answer("center") same(rect("shape"), "60 60 260 100")

-- A polygon stays one until it has a curve.
pick("tri") twice(editor.at("tri")) by(0, -20, editor.handle("point-1"))
same(editor.attribute("tri", "points"), "40,0 80,90 0,90") same(editor.attribute("tri", "pos"), "400 20")
click("pen_curve") same(editor.attribute("tri", "points"), nil) has(editor.attribute("tri", "path"), "C")
click("pen_done")

-- A path that got no second point leaves nothing.
editor.run("select-none")
local before = editor.text()
click("tool_pen") click(editor.point(50, 250)) play.key("enter") play.frame() same(editor.text(), before)

pick("coin") command("Draw a motion path") click(editor.point(300, 200)) pull(200, 260, -20, 20)
has(editor.text(), '<Track target="coin" path="M0 0 L-100 -60 C-100 -60 -180 -20 -200 0" from="0" to="1" duration="1s"/>')
editor.picture("motion")
click("pen_done") same(selected(), "coin")
command("Draw a motion path") by(0, -10, editor.handle("point-2")) has(editor.text(), "M0 0 L-100 -70")
play.key("escape") click(editor.lane(0, 1.2)) same(editor.value("coin", "translate")[1], -200)

-- Zoomed out, points still land where they are clicked, also while the outline has no height.
layout("b.xml", "") editor.run("zoom-out") play.frame()
play.key("p") click(editor.point(100, 100)) click(editor.point(340, 100)) click(editor.point(340, 340))
local across, down = path():match("L(%d+) (%d+)$")
assert(math.abs(across - 240) <= 2 and math.abs(down - 240) <= 2, path())
