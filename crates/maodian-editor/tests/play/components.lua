layout("a.xml", [[
  <Button id="slot" pos="40 40" size="120 60"><Label id="name" side="center" text="Sword"/></Button>
  <Label id="tip" top="name.bottom+40" left="40" text="Tip"/>
]])
local tip = rect("tip")
click(editor.row("slot")) command("Make a component") answer("Button") has(ui.find("question_fault").text, "already")
play.key("ctrl+a") answer("Slot")
has(editor.text(), '<Slot id="slot" pos="40 40"/>') same(editor.attribute("tip", "top"), "slot/name.bottom+40")
same(rect("slot"), "40 40 120 60") same(rect("tip"), tip)
play.key("ctrl+d") retype("prop_pos", "240")

-- A double click goes inside. Edits there show in every instance, also during a drag.
twice(editor.at("slot", 0.1, 0.2)) has(ui.data.canvas.mode, "Slot") same(editor.path(), "components/slot.xml")
pick("name") same(selected(), "name")
local x, y = editor.at("name")
editor.run("snap") play.wait(0.6) play.down(x, y) play.move(x + 9, y) play.move(x + 18, y)
same(editor.value("slot2/name", "pos")[1], 18)
editor.picture("component")
play.up(x + 18, y) same(editor.attribute("name", "pos"), "18 0")
field("text", "expose") play.key("enter") play.frame()
same(editor.attribute("Component", "caption"), "Sword") same(editor.attribute("name", "text"), "{caption}")
click("mode_done") same(selected(), "slot")

pick("slot2") set("caption", "Shield")
same(editor.value("slot2/name", "text"), "Shield") same(editor.value("slot/name", "text"), "Sword")

-- A component of another file is edited amid the layout that uses it, or else alone.
editor.write("parts.xml", '<Layout><Component name="Chip"><Button id="body" size="60 30"/></Component></Layout>')
layout("b.xml", '  <Import src="parts.xml"/>\n  <Chip id="chip" pos="100 100"/>\n')
twice(editor.at("chip")) same(editor.path(), "parts.xml") same(rect("body"), "100 100 60 30")
by(20, 0, editor.grip("handle", 1, 1)) same(editor.attribute("body", "size"), "80 30")
play.key("escape") play.key("escape") play.frame() same(editor.path(), "b.xml") same(rect("chip"), "100 100 80 30")
play.key("ctrl+p") answer("parts.xml") click(editor.row("body")) same(rect("body"), "600 345 80 30")

-- A file with nothing but a component shows it as soon as it is opened.
editor.write("tag.xml", '<Layout><Component name="Tag"><Button id="face" size="60 30"/></Component></Layout>')
play.key("ctrl+p") answer("tag.xml") has(ui.data.canvas.mode, "Tag") same(rect("face"), "610 345 60 30")
same(ui.find("mode_done").shown, false) editor.run("leave-mode") same(rect("face"), "610 345 60 30")
