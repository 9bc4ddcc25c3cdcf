layout("a.xml", [[
  <!-- kept -->
  <Dialog id="box" pos='20 20' size="300 220" title="Box">
    <Label id="hint" pos="12 12" text="Hint"/>
    <Edit id="field" left="12" right="-12" top="hint.bottom+8"/>
  </Dialog>
  <Panel id="row" left="box.right+20" top="40" layout="row" gap="4"><Button text="1"/><Button text="2"/></Panel>
  <Button id="ok" to="box" side="bottom" pos="0 80" size="120 40" text="OK"/>
]])
local before = editor.text()
local function any(list) return list[math.random(#list)] end
local function spot() return editor.point(math.random(0, 500), math.random(0, 340)) end
local commands = {
  "duplicate", "delete", "group", "ungroup", "copy", "cut", "paste", "paste-inside", "select-all", "select-parent",
  "align-left", "align-middle", "distribute-x", "bring-to-front", "send-backward", "anchor-center", "anchor-bottom-right",
  "stretch-x", "stretch-both", "dock-left", "dock-fill", "anchor-none", "nudge-up", "shove-right", "undo", "redo",
  "copy-style", "paste-style", "edit-tooltip", "edit-drag-ghost", "edit-context-menu", "apply-fix",
  "use-as-mask", "tool-pen", "motion-path", "pen-edit", "pen-curve", "pen-remove", "pen-close", "pen-done",
}
local actions = {
  function() click(spot()) end,
  function() twice(spot()) play.key("escape") end,
  function() local x, y = spot() play.hold("alt") pcall(drag, x, y, spot()) play.hold() end,
  function() local x, y = spot() drag(x, y, spot()) end,
  function() carry("add_" .. any { "Panel", "Label", "Button", "List", "Dialog" }, spot()) end,
  function()
    local is_shown, x, y = pcall(editor.grip, any { "handle", "left", "top", "right", "bottom", "point" }, 1, 1)
    if is_shown and x < 1000 and y < 600 and x > 300 and y > 140 then drag(x, y, spot()) end
  end,
  function() editor.run(any(commands)) end,
  function() editor.run(any(commands)) end,
}
local changes = 0
for _ = 1, 60 do
  local last = editor.text()
  if #editor.selection() == 0 then click(spot()) end
  pcall(any(actions))
  editor.complaint()
  same(editor.problems()[1], nil) has(editor.text(), "<!-- kept -->")
  changes = changes + (editor.text() == last and 0 or 1)
end
assert(changes > 10, changes)
local after = editor.text()
local steps = 0
while editor.text() ~= before or ui.find("tool_undo").enabled do
  editor.run("undo") steps = steps + 1
  assert(steps <= 60, editor.text())
end
for _ = 1, steps do editor.run("redo") end
same(editor.text(), after)
