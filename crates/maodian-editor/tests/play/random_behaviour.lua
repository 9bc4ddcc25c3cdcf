editor.write("b.xml", "<Layout/>")
layout("a.xml", [[
  <!-- kept -->
  <Component name="Card" tab="0" caption="x">
    <Panel size="200 100">
      <Label id="one" text="1" visible="{tab ~= 1}"><When if="{tab == 1 or tab == 2}" rotate="5"/></Label>
      <Button id="two" pos="40 40" text="{caption}" on-click="self.instance.tab = 2"/>
    </Panel>
  </Component>
  <Panel id="book" page="a" pos="20 20" size="300 200">
    <Button id="ok" pages="a b" size="80 30" on-click="ui.find('book').page = 'b' if x then y() end"/>
    <Card id="card" pos="20 60" tab="1"/>
  </Panel>
  <Timeline name="t">
    <Track target="book" property="opacity"><Key at="0" value="0.5"/><Key at="0.3s" value="1"/></Track>
    <Track target="book" property="rotate" to="9" duration="0.5s"/><Track target="book" shake="3" duration="0.2s"/>
    <Cue at="0.2s" name="e"/>
  </Timeline>
]])
editor.run("show-timeline") editor.run("show-actions")
local before = editor.text()
local function any(list) return list[math.random(#list)] end
local function spot() return editor.lane(math.random(1, 5), math.random(0, 8) / 10) end
local commands = {
  "action-add", "action-add", "action-event", "pages-add", "page-add", "page-rename", "page-remove", "page-start", "page-left",
  "page-right", "page-next", "page-next", "page-previous", "page-toggle-selection", "pages-edit-all", "parameter-add", "parameter-rename",
  "parameter-uses", "parameter-remove", "keys-select-all", "keys-earlier", "keys-later", "timeline-sound", "timeline-cue", "timeline-snap",
  "timeline-zoom-in", "timeline-zoom-out", "timeline-zoom-fit", "copy", "paste", "duplicate", "nudge-up", "scripts-trust", "scripts-distrust",
  "undo", "redo",
}
local function answer_all()
  for _ = 1, 5 do
    if ui.find("picker").visible then
      if #ui.data.picker.rows == 0 then play.type("w" .. math.random(9)) end
      for _ = 1, math.random(0, 12) do play.key("down") end
    elseif not ui.find("question").visible then
      return
    elseif ui.find("question_field").visible then
      play.type(any { "p", "q2", "7", "a'b" })
    end
    play.key("enter") play.frame()
  end
  play.key("escape") play.frame()
end
local function run() editor.run(any(commands)) end
local actions = {
  run, run, run, run,
  function() click(editor.row(any { "book", "ok", "card", "Card" })) end,
  function() local x, y = spot() drag(x, y, spot()) end,
  function() click(ui.find("page_sets"):find(any { "page_chip", "set_name" })) play.key("escape") end,
}
local changes = 0
for _ = 1, 70 do
  local last = editor.text()
  pcall(any(actions))
  answer_all()
  editor.complaint()
  same(editor.problems()[1], nil) has(editor.text(), "<!-- kept -->")
  changes = changes + (editor.text() == last and 0 or 1)
end
assert(changes > 5, changes)
while ui.find("tool_undo").enabled do editor.run("undo") end
same(editor.text(), before)
