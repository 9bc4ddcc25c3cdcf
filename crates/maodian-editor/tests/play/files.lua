local function xml(pos) return '<Layout>\r\n\t<!-- keep -->\r\n\t<Button id="a" pos=\'' .. pos .. '\' size="80 30"/>\r\n</Layout>\r\n' end
editor.write("a.xml", "\u{feff}" .. xml("10 10"))
play.key("ctrl+p") answer("a.xml")
pick("a") play.key("right") play.key("ctrl+s") play.frame()
same(editor.read("a.xml"), "\u{feff}" .. xml("11 10"))

-- Another program's change is loaded.
editor.write("a.xml", xml("50 50")) play.wait(1.1)
same(rect("a"), "50 50 80 30")

-- With edits on both sides, neither is lost without a word.
play.key("down") editor.write("a.xml", xml("70 70")) play.key("ctrl+s") play.frame()
has(editor.complaint(), "another program") same(editor.read("a.xml"), xml("70 70"))
click("answer_take_theirs") same(rect("a"), "70 70 80 30")
play.key("ctrl+z") same(rect("a"), "50 51 80 30")
editor.write("a.xml", xml("90 90")) play.wait(1.1)
click("answer_keep_mine") play.key("ctrl+s") play.frame() same(editor.read("a.xml"), xml("50 51"))

editor.write("b.lua", 'return Layout { Button { id = "l", text = "Lua" } }')
editor.write("c.json", '{ "type": "Layout", "children": [{ "type": "Button", "id": "j", "text": "JSON" }] }')
editor.write("d.xml", "<Layout><Button></Layout>")
play.key("ctrl+p") answer("b.lua") same(editor.value("l", "text"), "Lua") has(ui.find("obstacle").text, "program")
play.key("ctrl+p") answer("c.json") same(editor.value("j", "text"), "JSON") has(ui.find("obstacle").text, "JSON")
play.key("ctrl+p") answer("d.xml") has(ui.find("obstacle").text, "a mistake") same(#editor.problems(), 1)

play.key("ctrl+q") play.frame() click("answer_cancel") same(editor.is_finished(), false)
play.key("ctrl+q") play.frame() click("answer_discard") same(editor.is_finished(), true)
