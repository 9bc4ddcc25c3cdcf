layout("a.xml", [[
  <Panel id="box" pos="20 20" size="300 200" background="#333">
    <Panel id="card" pos="20 20" size="200 100" background="#555"><Label id="name" pos="10 10" text="Name"/></Panel>
    <Button id="other" pos="20 140" size="80 30"/>
  </Panel>
  <Button id="a" pos="400 40" size="60 40" background="#c33" radius="9" bold="true"><When state="hover" opacity="0.5"/></Button>
  <Button id="b" pos="470 40" size="60 40" border="1 red" text="B"><When state="pressed" tint="red"/></Button>
  <Label id="note" pos="400 300" text="Note"/>
]])
-- A click takes the outer widget, each double click goes one further in, and the last one edits the text.
click(editor.at("name")) same(selected(), "box")
twice(editor.at("name")) same(selected(), "card")
click(editor.at("other")) same(selected(), "other")
click(editor.at("name")) same(selected(), "card")
twice(editor.at("name")) same(selected(), "name")
twice(editor.at("name")) answer("Ada") same(editor.attribute("name", "text"), "Ada")
play.key("escape") play.hold("ctrl") click(editor.at("name")) play.hold() same(selected(), "name")
play.key("escape") editor.run("snap") by(10, 0, editor.at("name")) same(rect("box"), "30 20 300 200")

-- The pin of `a` lies over `b`. A click there is for `b`, and a drag for the pin.
pick("a")
local before = editor.text()
click(editor.grip("right")) same(selected(), "b") same(editor.text(), before)
pick("a")
local x, y = editor.grip("right")
drag(x, y, editor.at("b", 1, 0.5)) same(editor.attribute("a", "right"), "b.right-70")
play.key("ctrl+z")

-- Alt+drag leaves the original, is one step, and can be cancelled. Ctrl+D repeats its offset.
play.hold("alt") by(0, 60, editor.at("a")) play.hold()
same(selected(), "a2") same(rect("a"), "400 40 60 40") same(rect("a2"), "400 100 60 40")
play.key("ctrl+d") same(rect("a3"), "400 160 60 40")
play.key("shift+right") play.key("ctrl+d") same(rect("a4"), "420 220 60 40")
for _ = 1, 4 do play.key("ctrl+z") end
same(editor.text(), before)
x, y = editor.at("a")
play.wait(0.6) play.hold("alt") play.down(x, y) play.move(x, y + 50) play.hold() has(editor.text(), "a2")
play.key("escape") play.up(x, y + 50) same(editor.text(), before) same(selected(), "a")
play.key("ctrl+shift+z") same(editor.text(), before)

-- Space+drag pans, even from a widget.
x, y = editor.at("a")
play.move(x, y) play.key_down("space") by(30, 0, x, y) play.key_up("space")
same(editor.at("a"), x + 30) same(editor.text(), before)
by(0, 10, editor.at("a")) same(rect("a"), "400 50 60 40")

-- A pasted style replaces the look, also in states, and leaves the rest.
play.key("ctrl+alt+c") pick("b") play.hold("shift") pick("note") play.hold() play.key("ctrl+alt+v")
has(editor.text(), '<Button id="b" pos="470 40" size="60 40" text="B" background="#c33" radius="9" bold="true">')
lacks(editor.text(), "pressed") same(select(2, editor.text():gsub('state="hover" opacity="0.5"', "")), 3)
same(editor.attribute("note", "bold"), "true")

editor.write("ui/b.xml", '<Layout><Panel id="c" size="50 50"/></Layout>')
editor.write("dot.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"/>')
layout("c.xml", '  <Panel id="d" size="50 50" background="dot.svg"/>\n')
pick("d") play.key("ctrl+alt+c") play.key("ctrl+p") answer("ui/b.xml")
pick("c") play.key("ctrl+alt+v") same(editor.attribute("c", "background"), "../dot.svg")
