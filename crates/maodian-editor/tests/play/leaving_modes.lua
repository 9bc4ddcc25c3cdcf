editor.write("parts.xml", [[<Layout>
  <Import src="dot.xml"/>
  <Component name="Chip"><Panel id="body" size="160 60" background="#444"><Dot id="dot" pos="100 10"/></Panel></Component>
</Layout>]])
editor.write("dot.xml", '<Layout><Component name="Dot"><Button id="face" size="40 40"/></Component></Layout>')
layout("a.xml", [[
  <Import src="parts.xml"/>
  <Chip id="chip" pos="100 100"/>
  <Button id="a" pos="40 240" size="100 40"/>
  <Button id="b" pos="240 240" size="100 40"/>
]])
editor.run("snap")

-- A state is left with the widget that it was edited for.
pick("a") choose("state", "h") has(ui.data.canvas.mode, "hover")
by(0, 20, editor.at("b")) same(ui.data.canvas.mode, nil) same(ui.find("state").value, "normal")
same(editor.attribute("b", "pos"), "240 260") lacks(editor.text(), "When")

-- What was done inside a component, and inside one in that, is undone from the layout, in order.
twice(editor.at("chip", 0.2, 0.5)) by(20, 0, editor.grip("handle", 1, 1))
pick("dot") play.key("right") play.key("right")
twice(editor.at("dot")) same(editor.path(), "dot.xml") set("opacity", "0.5")
click("mode_done") same(selected(), "dot")
click("mode_done") same(selected(), "chip") same(rect("chip"), "100 100 180 60")
play.key("ctrl+z") lacks(editor.text("dot.xml"), "opacity")
play.key("ctrl+z") has(editor.text("parts.xml"), "100 10")
play.key("ctrl+z") same(rect("chip"), "100 100 160 60") same(editor.attribute("b", "pos"), "240 260")
play.key("ctrl+z") same(editor.attribute("b", "pos"), "240 240")
play.key("ctrl+y") play.key("ctrl+y") same(rect("chip"), "100 100 180 60") same(editor.path(), "a.xml")
