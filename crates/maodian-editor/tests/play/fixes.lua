-- A refusal's button applies its fix, and goes away with it.
editor.write("broken.xml", "<Layout><Label></Layout>")
play.key("ctrl+p") answer("broken.xml")
carry("add_Label", editor.point(300, 200)) has(editor.complaint(), "Problems")
editor.picture("fix")
click("notice_fix") assert(ui.find("source").shown) same(ui.find("notice_box").visible, false)

layout("a.xml", [[
  <Button id="docked" dock="top" height="30"/>
  <Button id="bound" pos="{10 + 10} 60" size="80 30"/>
  <Button id="a" pos="200 100" size="80 30"/>
  <Button id="b" left="a.right+100" top="100" size="80 30"/>
  <List id="list" pos="20 200" size="200 90" count="3" row-height="30"><Button id="line"/></List>
]])
editor.run("snap") editor.run("reset-panels")
by(0, 20, editor.point(100, 15)) has(editor.complaint(), "docked") click("notice_fix")
same(editor.attribute("docked", "dock"), nil) same(rect("docked"), "0 0 1280 30")

by(10, 0, editor.at("bound")) has(editor.complaint(), "game's data") play.key("alt+enter")
by(10, 0, editor.at("bound")) same(editor.attribute("bound", "pos"), "30 60")

pick("a")
local x, y = editor.grip("right")
drag(x, y, editor.at("b", 0, 0.5)) has(editor.complaint(), "in a circle") click("notice_fix")
same(editor.attribute("a", "right"), "b.left-100") same(rect("b"), "380 100 80 30")

pick("line") by(10, 0, editor.at("line")) has(editor.complaint(), "belongs to") click("notice_fix") same(selected(), "list")

-- A fix is withdrawn by the next edit.
pick("line") play.key("up") assert(editor.complaint())
pick("a") play.key("down") play.frame() same(ui.find("notice_box").visible, false)
