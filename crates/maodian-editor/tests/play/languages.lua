editor.write("languages/en.ftl", "# Kept\nhello = Hello\n  .hint = Hi\nbye = Bye\n")
editor.write("languages/de.ftl", "hello = Guten Tag, liebe Reisende\n")
layout("a.xml", [[
  <Button id="a" pos="40 40" size="100 36" text="@hello"/>
  <Label id="b" pos="40 140" text="Level {level}"/>
]])
editor.run("show-languages")
local function cell(row, column) return ui.find("messages"):row(row).children[3].children[column] end
same(ui.data.messages.missing, 1) same(ui.data.messages.long, 1) same(cell(1, 2).text, "Missing")
editor.picture("languages")
choose("language", "d") has(editor.value("a", "text"), "Guten")

click(cell(2, 2)) answer("Hallo") same(editor.value("a", "text"), "Hallo") same(ui.data.messages.long, 0)
click(cell(2, 1)) answer("Hi there") same(editor.text("languages/en.ftl"), "# Kept\nhello = Hi there\n  .hint = Hi\nbye = Bye\n")
play.key("ctrl+z") has(editor.text("languages/en.ftl"), "hello = Hello")
play.key("ctrl+y") has(editor.text("languages/en.ftl"), "Hi there")
click(cell(1, 2)) answer("{ broken") has(editor.complaint(), "Not changed")
click(cell(1, 2)) answer("Tschüss") same(ui.data.messages.missing, 0)

twice(editor.at("a")) answer("Servus") has(editor.text("languages/de.ftl"), "hello = Servus") same(editor.attribute("a", "text"), "@hello")

pick("b") command("Extract text") play.key("enter") play.frame()
same(editor.attribute("b", "text"), "@a-b") has(editor.text("languages/en.ftl"), "a-b = Level { $level }")
play.key("ctrl+z") lacks(editor.text("languages/en.ftl"), "a-b")
click("add_language") answer("zh-CN") same(ui.data.messages.missing, 2)
play.key("ctrl+s") play.frame() has(editor.read("languages/de.ftl"), "bye = Tschüss")
