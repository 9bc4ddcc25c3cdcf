layout("a.xml", [[
  <Button id="a" pos="40 40" size="100 40" opacity="0.9"/>
  <Panel id="book" page="one" pos="40 200" size="300 200">
    <Label id="first" pages="one" text="One"/>
    <Label id="second" pages="two" pos="0 40" text="Two"/>
  </Panel>
]])
local before = editor.text()
pick("a") choose("state", "h") has(ui.data.canvas.mode, "hover")
set("opacity", "0.5")
has(editor.text(), '<When state="hover" opacity="0.5"/>') same(editor.attribute("a", "opacity"), "0.9")
same(editor.value("a", "opacity"), 0.5)
by(0, 30, editor.at("a")) has(editor.text(), 'opacity="0.5" pos="40 70"') same(editor.attribute("a", "pos"), "40 40")
editor.picture("state")
field("pos", "reset") field("opacity", "reset") lacks(editor.text(), "When")
click("mode_done") same(editor.value("a", "opacity"), 0.9)

choose("state", "o") answer("locked") set("rotate", "10") has(editor.text(), '<When state="locked" rotate="10"/>')
click("mode_done") same(editor.value("a", "rotate"), 0)

click(editor.row("book")) click("state") play.key("end") play.key("up") play.key("up") play.key("enter") play.frame()
has(ui.data.canvas.mode, "two")
pick("second") same(selected(), "second")
set("color", "red") has(editor.text(), '<When if-page="two" color="red"/>')
for _ = 1, 6 do play.key("ctrl+z") end
same(editor.text(), before)
