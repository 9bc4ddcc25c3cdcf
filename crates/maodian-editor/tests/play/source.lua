local text = '<Layout>\r\n  <!-- 注 -->\r\n  <Button id="a" pos="40 40" size="100 40" text="A"/>\r\n  <Label id="b" pos="40 140" text="{1 + 1}"/>\r\n</Layout>\r\n'
editor.write("a.xml", text)
play.key("ctrl+p") answer("a.xml") play.key("ctrl+u") play.frame()
local source = ui.find("source")
pick("a") same(source.selected_text, '<Button id="a" pos="40 40" size="100 40" text="A"/>')
play.key("right") has(source.text, 'pos="41 40"')
editor.picture("source")
play.key("ctrl+z")

click("source") play.key("ctrl+home") for _ = 1, 3 do play.key("down") end play.key("end") play.key("left") play.key("left")
same(selected(), "b")
-- On the way the text is malformed, and the canvas keeps its last picture.
play.type(' opacity="0.') has(ui.find("obstacle").text, "a mistake") same(editor.value("a", "text"), "A")
play.type('5"') same(editor.value("b", "opacity"), 0.5)
play.key("end") play.key("enter") play.frame()
same(editor.text(), (text:gsub('}"/>', '}" opacity="0.5"/>\r\n')))
play.key("ctrl+z") play.frame() same(editor.text(), text) lacks(source.text, "opacity")

editor.run("show-devices") play.frame()
choose("screen0/choice", "u") assert(ui.find("screen0/glass").rect.width > 2.3 * ui.find("screen0/glass").rect.height)
editor.picture("devices")
