layout("a.xml", [[
  <List id="full" pos="10 10" size="200 120" count="9" row-height="30">
    <Label id="header" if="{index == 0}" text="Header"/>
    <Panel id="line"><Label id="number" pos="8 4" text="Row {index}"/></Panel>
  </List>
  <List id="bag" pos="10 160" size="200 120" items="{bag.slots}" row-height="30" background="#333">
    <Panel id="slot"><Label id="name" pos="8 4" text="{item.name}"/></Panel>
  </List>
  <Repeat id="buffs" pos="440 10" size="100 120" items="{buffs}"><Button id="buff" size="30 30"/></Repeat>
  <Tree id="tree" pos="440 160" size="150 100" items="{quests}"><Label id="quest" text="{item.title}"/></Tree>
  <Table id="table" pos="10 300" size="300 140" items="{ranks}"><Column title="Name"><Label id="cell" text="{item.name}"/></Column></Table>
]])
local problems = #editor.problems()
editor.run("snap")

-- Any row stands for the template.
click(editor.point(30, 84)) same(selected(), "full")
twice(editor.point(30, 84)) same(selected(), "line")
twice(editor.point(30, 84)) same(selected(), "number")
by(20, 0, editor.point(30, 84)) same(editor.attribute("number", "pos"), "28 4")

-- A row that no item calls for is shown beside its list.
click(editor.row("header")) same(rect("header"), "216 10 200 30")
click(editor.at("header")) same(selected(), "header")

-- An empty list has sample rows while it is selected, and their empty texts show what they are bound to.
assert(not pcall(editor.rect, "slot"))
pick("bag") same(rect("slot"), "10 160 200 30")
twice(editor.at("name")) twice(editor.at("name")) same(selected(), "name")
by(10, 0, editor.at("name")) same(editor.attribute("name", "pos"), "18 4")
editor.picture("rows")
click(editor.row("buff")) by(10, 0, editor.grip("handle", 1, 0.5)) same(editor.attribute("buff", "size"), "40 30")
for _, id in ipairs { "quest", "cell" } do
  click(editor.row(id)) assert(select(3, editor.rect(id)) > 20)
  click(editor.at(id)) same(selected(), id)
end
same(#editor.problems(), problems)
