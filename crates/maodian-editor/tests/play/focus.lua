editor.write("notes.txt", "art")
layout("a.xml", '  <Button id="a" pos="40 40" size="80 30"/>\n')
local before = editor.text()
pick("a") same(ui.data.focused_panel, "canvas")

-- With Assets in focus, no key edits the selected widget.
click(asset("notes.txt")) same(ui.data.focused_panel, "assets") editor.picture("focus")
for _, key in ipairs { "right", "shift+down", "ctrl+x", "ctrl+g", "ctrl+]", "alt+d", "delete" } do play.key(key) play.frame() end
same(editor.text(), before) same(selected(), "a") same(editor.read("notes.txt"), nil)

click("tab_problems") same(ui.data.focused_panel, "problems")
play.key("backspace") play.key("ctrl+d") play.frame() same(editor.text(), before)

-- A menu says what it acts on, so it works from anywhere.
click("menu_edit") click("do_duplicate") has(editor.text(), 'id="a2"')
play.key("ctrl+z") play.frame() same(editor.text(), before)

click(editor.row("a")) same(ui.data.focused_panel, "hierarchy")
play.key("right") play.frame() same(editor.attribute("a", "pos"), "41 40")
click("tab_assets") pick("a") play.key("delete") play.frame() lacks(editor.text(), "Button")
