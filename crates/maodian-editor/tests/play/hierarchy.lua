editor.write("parts.xml", '<Layout><Component name="Slot"><Button size="40 40"/></Component></Layout>')
editor.write("other.xml", '<Layout><Label to="a:ok" text="!"/></Layout>')
play.wait(1.1)
layout("a.xml", [[
  <Panel id="box" pos="200 100" size="200 200" background="#333"/>
  <Button id="ok" pos="20 20" size="80 30"/>
  <Label id="tip" top="ok.bottom+4" left="ok.left" text="Tip"/>
]])
click("outline_search") play.type("ti") same(ui.find("outline").count, 1)
play.key("ctrl+a") play.key("backspace") same(ui.find("outline").count, 3)

-- Delete during a rename edits the name. Anchors follow it, also in other files.
click(editor.row("ok")) same(selected(), "ok")
play.key("f2") play.key("delete") answer("yes")
same(editor.attribute("tip", "top"), "yes.bottom+4") has(editor.read("other.xml"), "a:yes")
play.key("f2") answer("tip") has(editor.complaint(), "Another widget") play.key("escape")

local x, y = editor.row("yes")
drag(x, y, editor.row("box"))
same(editor.attribute("yes", "pos"), "-180 -80") same(rect("yes"), "20 20 80 30")
x, y = editor.row("tip")
local to_x, to_y = editor.row("box")
drag(x, y, to_x, to_y - 11)
assert(editor.text():find('"tip"') < editor.text():find('"box"'))

local before = editor.text()
x, y = editor.row("yes")
local right = ui.find("outline").rect.x + ui.find("outline").rect.width
play.move(x, y) play.frame() click(right - 34, y)
play.key("escape") pick("yes") same(selected(), "")
click(right - 34, y) pick("yes") same(selected(), "yes")
play.move(x, y) play.frame() click(right - 15, y)
same(editor.value("yes", "opacity"), 0)
editor.picture("hierarchy")
click(right - 15, y) same(editor.value("yes", "opacity"), 1)
same(editor.text(), before)

-- A component from another file is imported with its first instance.
carry("add_Slot", editor.point(300, 200))
has(editor.text(), '<Import src="parts.xml"/>') same(rect("slot"), "280 180 40 40")

-- A table takes columns, and a column its cells' template.
layout("table.xml", '  <Panel id="box" size="600 400"/>\n')
click(editor.row("box"))
for _, type in ipairs { "Table", "Column", "Button" } do
  local tile = ui.find("add_" .. type)
  tile:reveal() play.frame() click(tile)
end
assert(editor.text():find '<Column[^>]*id="column"[^>]*>%s*<Button[^>]*/>%s*</Column>%s*</Table>', editor.text())
same(editor.attribute("column", "pos"), nil)

-- Every widget of the palette can be added.
layout("b.xml", '  <Panel id="box" size="600 400"/>\n')
for _, tile in ipairs(ui.find("palette_tiles").children) do
  tile.parent:scroll_to(0, tile.rect.y - tile.parent.rect.y + tile.parent.scroll_y)
  click(editor.row("box")) click(tile) same(editor.complaint(), nil) same(#editor.selection(), 1)
  play.key("ctrl+z")
end
