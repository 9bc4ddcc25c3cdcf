layout("a.xml", [[
  <Button id="a" pos="40 40" size="40 40"/>
  <Button id="b" pos="100 100" size="60 40"/>
  <Button id="c" pos="300 200" size="40 40"/>
  <Label id="note" left="c.right+10" top="c.top" text="Note"/>
]])
local function all() pick("a") play.hold("shift") pick("b") pick("c") play.hold() end
local function order()
  local ids = {}
  for id in editor.text():gmatch('id="(%w+)"') do ids[#ids + 1] = id end
  return table.concat(ids, " ")
end
all()
command("Align bottom") same(rect("a"), "40 200 40 40")
command("Distribute horizontally") same(rect("b"), "160 200 60 40")
play.key("ctrl+g") same(selected(), "group") same(rect("group"), "40 200 300 40") same(rect("b"), "160 200 60 40")
play.key("ctrl+shift+g") same(selected(), "a b c") same(rect("b"), "160 200 60 40")

pick("a") play.key("ctrl+]") same(order(), "b a c note")
play.key("ctrl+shift+]") same(order(), "b c note a")
play.key("ctrl+shift+[") same(order(), "a b c note")
play.key("ctrl+d") same(rect("a2"), "50 210 40 40")
play.key("delete") same(order(), "a b c note")

-- What is anchored to a deleted widget stays where it is.
local note = rect("note")
pick("c") play.key("delete") same(rect("note"), note) same(#editor.problems(), 0)
play.key("ctrl+z")

pick("note") play.key("ctrl+c")
layout("b.xml", "")
play.key("ctrl+v") same(rect("note"), note) same(#editor.problems(), 0)
play.key("ctrl+x") lacks(editor.text(), "note")
