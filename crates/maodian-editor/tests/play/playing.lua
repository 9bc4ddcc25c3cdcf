layout("a.xml", [[
  <Edit id="name" pos="20 20" width="200"/>
  <Button id="ok" pos="20 80" size="100 40" text="OK" on-click="self.text = 'Done' ui.send('hello', ui.find('name').text)"/>
  <Button id="bad" pos="200 80" size="100 40" on-click="missing()"/>
  <Script>print("started")</Script>
]])
local before = editor.text()
local function line(number) return ui.data.console[number].text end
same(#ui.data.console, 0)
click("tool_play") same(line(1), "started")
pick("name") play.type("ad") play.commit("啊") play.key("delete")
assert(play.ime_rect().x > editor.at("name", 0, 0))
pick("ok") same(editor.value("ok", "text"), "Done") same(line(2), 'hello "ad啊"')
pick("bad") has(line(3), "a.xml:4")
retype("console_line", "ui.find('ok').text") same(ui.data.console[#ui.data.console].text, '"Done"')
editor.picture("playing")
play.key("f5") play.frame()
same(editor.value("ok", "text"), "OK") same(editor.text(), before)
