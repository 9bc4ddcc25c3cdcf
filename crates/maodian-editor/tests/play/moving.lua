layout("a.xml", [[
  <Button id="a" pos="40 40" size="100 40"/>
  <Button id="b" pos="300 200" size="120 60"/>
  <Button id="held" left="40" right="b.left-20" top="400" height="40"/>
  <Panel id="row" pos="500 320" layout="row" gap="4">
    <Button id="first" size="50 30"/>
    <Button id="second" size="50 30"/>
  </Panel>
]])
local before = editor.text()
by(33, 21, editor.at("a")) same(editor.attribute("a", "pos"), "73 61")
same(editor.text(), (before:gsub("40 40", "73 61", 1)))
play.key("ctrl+z") same(editor.text(), before)
play.key("ctrl+shift+z") same(rect("a"), "73 61 100 40")

play.key("right") play.key("shift+down") same(rect("a"), "74 71 100 40")
play.key("ctrl+z") same(rect("a"), "73 61 100 40")

-- Three units short of b's left edge, it snaps there. Ctrl lets it go.
local x, y = editor.at("a")
play.wait(0.6) play.down(x, y) play.move(x + 100, y) play.move(x + 224, y + 40)
editor.picture("snapping")
play.up(x + 224, y + 40) same(rect("a"), "300 101 100 40")
x, y = editor.at("a")
play.wait(0.6) play.down(x, y) play.move(x - 50, y) play.hold("ctrl") play.move(x - 3, y) play.up(x - 3, y) play.hold()
same(rect("a"), "297 101 100 40")

-- Escape takes a drag back.
before = editor.text()
x, y = editor.at("a")
play.wait(0.6) play.down(x, y) play.move(x - 90, y) play.key("escape") play.up(x - 90, y)
same(editor.text(), before) same(rect("a"), "297 101 100 40")

editor.run("snap")
pick("b")
for _, case in ipairs {
  { 0, 0, "310 210 110 50" }, { 0.5, 0, "300 210 120 50" }, { 1, 0, "300 210 130 50" }, { 0, 0.5, "310 200 110 60" },
  { 1, 0.5, "300 200 130 60" }, { 0, 1, "310 200 110 70" }, { 0.5, 1, "300 200 120 70" }, { 1, 1, "300 200 130 70" },
} do
  by(10, 10, editor.grip("handle", case[1], case[2])) same(rect("b"), case[3])
  play.key("ctrl+z")
end

-- A move changes offsets, and keeps anchors.
by(10, -30, editor.at("held"))
same(editor.attribute("held", "right"), "b.left-10") same(editor.attribute("held", "left"), "50")

-- In a flow, a drag changes the order.
pick("first") x, y = editor.at("first")
drag(x, y, editor.at("second", 0.9, 0.5))
same(rect("second"), "500 320 50 30")

pick("b") play.key("r")
x, y = editor.grip("pivot")
drag(x, y, editor.at("b"))
same(editor.attribute("b", "pivot"), "center") same(rect("b"), "300 200 120 60")
x, y = editor.at("b")
drag(x + 100, y, x, y + 100) same(editor.attribute("b", "rotate"), "90")
