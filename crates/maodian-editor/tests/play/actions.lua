editor.write("bag.xml", '<Layout><Label id="contents" text="Bag"/></Layout>')
editor.write("sounds/click.ogg", "")
editor.write(".editor/sample.json", '{ "hero": { "gold": 5 } }')
layout("a.xml", [==[
  <Panel id="card" page="front" pos="20 20" size="300 200">
    <Button id="shut" pos="10 10" size="80 30"/>
    <Button id="all" pos="10 60" size="80 30"/>
    <Label pages="back" pos="120 10" text="Back"/>
  </Panel>
  <Button id="coded" pos="360 20" size="80 30"
          on-click="local t = { [[a;b]], 'x' } ui.sound(&quot;b\97\u{21}&quot;)
                    if t[1] then ui.send('no') end ui.data.n = t[2] ui.send('tail') return"/>
  <Dialog id="box" pos="360 100" size="200 120" title="Box"><Button id="ok" size="60 30"/></Dialog>
  <Timeline name="reveal"><Track target="card" property="rotate" from="0" to="2" duration="0.2s"/><Cue at="0.1s" name="half"/></Timeline>
]==])
local before = editor.text()
local function code(id, event) return editor.attribute(id, "on-" .. (event or "click")) end
local function card(title) return assert(showing(title, "actions"), title).parent.parent end
local function add(...) click(showing("Add an action", "actions")) for _, text in ipairs { ... } do answer(text) end end
editor.run("show-actions")

-- Closing hides the widget around the button, or closes its dialog.
click(editor.row("shut")) add("close", "card") same(code("shut"), "ui.find('card').visible = false")
click(editor.row("ok")) add("close", "") same(code("ok"), "ui.find('box'):close()")
click(showing("box", "actions")) answer("whole layout") same(code("ok"), "ui.close()")
play.key("ctrl+z") same(code("ok"), "ui.find('box'):close()")

-- Every kind is written as plain Lua, and read back as the same kind.
click(editor.row("all"))
add("go to a page", "back") editor.run("action-add") answer("play a timeline") answer("reveal")
for _, answers in ipairs {
  { "play a sound", "click" }, { "add to a number", "hero.gold", "10" }, { "set data", "金币.n", [[it's "<&\]] },
  { "send a message", "bought" }, { "hide a widget", "label" }, { "open a layout", "bag" },
} do
  editor.run("action-add")
  for _, text in ipairs(answers) do answer(text) end
end
same(code("all"), "ui.find('card').page = 'back'; ui.play('reveal'); ui.sound('sounds/click.ogg'); "
  .. [[ui.data.hero.gold = (ui.data.hero.gold or 0) + 10; ui.data['金币'].n = 'it\'s "<&\\'; ui.send('bought'); ]]
  .. "ui.find('label').visible = false; ui.open('bag.xml', nil, { single = true })")
same(editor.attribute("label", "text"), "Back")
local titles = {}
for i, action in ipairs(ui.data.actions.events[1].actions) do titles[i] = action.title end
same(table.concat(titles, "|"), "Go to a page|Play a timeline|Play a sound|Add to a number|Set data|Send a message|Hide a widget|Open a layout")
same(ui.data.actions.events[1].actions[5].arguments[1].text, "金币.n")
same(ui.data.actions.events[1].actions[5].arguments[2].text, [[it's "<&\]])
editor.picture("editor-actions")

-- Arguments are typed in place, and actions move and go.
click(showing("金币.n", "actions")) answer("a b") has(editor.complaint(), "can't name data")
click(showing("金币.n", "actions")) answer("note") has(code("all"), "ui.data.note = 'it")
click(showing("10", "actions")) answer("-2") has(code("all"), "or 0) + -2;")
click(card("Play a timeline"):find("action_up")) has(code("all"), "ui.play('reveal'); ui.find('card').page")
click(card("Play a sound"):find("action_remove")) has(code("all"), "'back'; ui.data.hero")
play.key("ctrl+z")

-- Other events, and a timeline's cues.
click(editor.row("shut")) click("actions_event") answer("comes over") answer("send") answer("over")
same(code("shut", "enter"), "ui.send('over')")
click(showing("Nothing", "actions")) answer("{ui.data.hero.gold}") same(code("shut", "enter"), "ui.send('over', ui.data.hero.gold)")
click(showing("{ui.data.hero.gold}", "actions")) answer('"12"') same(code("shut", "enter"), "ui.send('over', '12')")
-- A name that is the start of another can still be typed.
editor.run("action-add") answer("send") play.type("ove") play.frame() click(showing("Use “ove”", "picker_list"))
has(code("shut"), "ui.send('ove')")
click(card("Send a message"):find("action_remove")) same(code("shut"), "ui.find('card').visible = false")
editor.run("show-timeline") click(editor.lane(1, 0.1)) add("set data", "halfway", "true")
same(code("half", "cue"), "ui.data.halfway = true") click("mode_done")

-- Code that is no action is shown as code, and stays as it is written.
click(editor.row("coded"))
local shown = ui.data.actions.events[1].actions
same(#shown, 6) same(shown[1].code, "local t = { [[a;b]], 'x' }") same(shown[2].arguments[1].text, "ba!")
same(shown[3].code, "if t[1] then ui.send('no') end") same(shown[4].arguments[2].text, "{t[2]}") same(shown[6].code, "return")
editor.picture("actions-code")
click(card("Send a message"):find("action_down")) has(editor.complaint(), "stay where it is")
editor.run("action-add") answer("go back")
has(editor.text(), [==[ui.sound(&quot;b\97\u{21}&quot;)
                    if t[1] then ui.send('no') end ui.data.n = t[2] ui.send('tail') ui.back(); return"]==])

-- And it all runs.
same(#editor.problems(), 0)
local x, y = editor.at("all")
local shut_x, shut_y = editor.at("shut")
play.key("f5") play.frame() click(x, y) play.wait(0.3)
same(editor.value("card", "page"), "back") same(editor.value("card", "rotate"), 2) same(editor.value("contents", "text"), "Bag")
assert(showing("Sound: sounds/click.ogg", "console"))
click(shut_x, shut_y) same(editor.value("card", "visible"), false)
play.key("f5") play.frame()
while ui.find("tool_undo").enabled do editor.run("undo") end
same(editor.text(), before)
