layout("a.xml", [[
  <Panel id="box" pos="20 20" size="300 200" background="#333">
    <Button id="inner" pos="20 20" size="100 40" text="In"/>
  </Panel>
  <Button id="one" pos="400 40" size="80 40"/>
  <Button id="two" pos="400 120" size="80 40"/>
  <Dialog id="closed" pos="40 300" size="200 100" visible="false"/>
]])
pick("inner") same(selected(), "inner")
has(ui.find("status_selection").text, "box")
play.hold("alt") click(editor.at("inner")) play.hold() same(selected(), "box")
play.key("ctrl+enter") same(selected(), "inner")
play.key("shift+enter") same(selected(), "box")
play.hold("shift") pick("one") same(selected(), "box one")
pick("one") same(selected(), "box") play.hold()
play.key("escape") same(selected(), "")

by(140, 170, editor.point(370, 10)) same(selected(), "one two")
click(editor.point(600, 400)) same(selected(), "")
play.key("ctrl+a") same(selected(), "box one two closed")

-- A widget that starts hidden shows while it is selected.
click(editor.row("closed")) same(editor.value("closed", "visible"), true)
pick("one") same(editor.value("closed", "visible"), false)

pick("inner") play.wait(0.6) play.double_click(editor.at("inner")) play.frame()
play.commit("进入") play.key("enter") play.frame()
same(editor.attribute("inner", "text"), "进入")

local x, y = editor.at("two")
click(x, y, "right") same(selected(), "two")
editor.picture("context-menu")
click(showing("Duplicate", "canvas_menu")) same(selected(), "two2")
