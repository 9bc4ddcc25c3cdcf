layout("a.xml", [[
  <Panel id="box" pos="10 10" size="400 300">
    <Button id="wide" left="20" right="-20" top="20" height="30"/>
    <Button id="half" pos="20 60" size="50% 30"/>
    <Button id="corner" side="bottom-right" pos="-10 -10" size="40 30"/>
    <Button id="near" side="bottom-right" pos="-60 -10" size="40 30"/>
    <Button id="middle" side="center" size="40 30"/>
  </Panel>
  <Panel id="docks" pos="10 320" size="200 100"><Button id="top" dock="top" height="20"/><Button id="rest" dock="fill"/></Panel>
  <Panel id="row" pos="300 320" size="200 30" layout="row"><Button id="fixed" width="50"/><Button id="grows" grow="1"/></Panel>
  <List id="list" pos="440 10" size="100 60" count="2" row-height="30"><Button id="line"/></List>
]])
-- Whatever is grouped goes on following its parent as it did.
local function check(parent, ...)
  local ids = { ... }
  local function resized()
    click(editor.row(parent)) by(100, 40, editor.grip("handle", 1, 1))
    local rects = {}
    for _, id in ipairs { "wide", "half", "corner", "near", "middle", "top", "rest", "grows", "line" } do rects[#rects + 1] = rect(id) end
    play.key("ctrl+z")
    return table.concat(rects, ", ")
  end
  local wanted = resized()
  click(editor.row(ids[1]))
  if ids[2] then play.hold("ctrl") click(editor.row(ids[2])) play.hold() end
  play.key("ctrl+g") same(selected(), "group")
  same(resized(), wanted)
  play.key("ctrl+z")
end
editor.run("snap")
check("box", "wide")
check("box", "half", "middle")
check("box", "corner", "near")
check("docks", "top")
check("row", "grows")
check("list", "line")
