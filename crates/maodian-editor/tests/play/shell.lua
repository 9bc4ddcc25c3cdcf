layout("a.xml", '  <Button id="a" size="80 30" colour="red"/>\n  <Label id="b" pos="0 60" text="B"/>\n')
-- A file with errors opens, and shows them.
has(editor.problems()[1], "colour")
click("status_problems") editor.picture("problems")
click(ui.find("problems"):row(1)) same(selected(), "a")
by(120, 0, editor.at("b")) same(editor.attribute("b", "pos"), "120 60")

play.key("ctrl+tab") same(editor.path(), "main.xml")
play.key("ctrl+tab") same(selected(), "b")
click("menu_edit") editor.picture("menu") click("do_undo") same(editor.attribute("b", "pos"), "0 60")

play.key("ctrl+k") play.type("align") editor.picture("commands") play.key("escape")
by(60, 0, middle("split_left")) same(ui.find("pane_left").rect.width, 316)
play.key("ctrl+j") play.frame() same(ui.find("pane_bottom"), nil)
command("Reset panels") same(ui.find("pane_left").rect.width, 256)

command("Chinese") same(ui.find("menu_file").text, "文件") editor.picture("chinese")
command("English")

play.key("ctrl+n") answer("a") has(ui.find("question_fault").text, "exists")
play.key("ctrl+a") answer("windows/bag") same(editor.path(), "windows/bag.xml")
play.key("ctrl+w") play.frame() editor.picture("question") click("answer_save")
has(editor.read("windows/bag.xml"), "<Layout")

command("Close project") click("answer_discard") editor.picture("start")
click(ui.find("recent"):row(1)) same(editor.path(), "a.xml")
command("Close project") if ui.find("question").visible then click("answer_discard") end
click("start_new") answer("second") same(ui.data.project, "second") has(editor.read("maodian.toml"), "entry")
play.key("ctrl+o") play.frame() answer("game") same(ui.data.project, "game")
