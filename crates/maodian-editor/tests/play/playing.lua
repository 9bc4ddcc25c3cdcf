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

-- A component's own file plays one instance of it, with the file's script and unsaved edits.
editor.write("counter.xml", [[<Layout>
  <Component name="Counter" step="2">
    <Button id="face" size="100 40" text="0" on-click="self.text = add(self.text, step) ui.send('count', self.text)"/>
  </Component>
  <Script>function add(text, step) return ("%d"):format(tonumber(text) + step) end</Script>
</Layout>]])
play.key("ctrl+p") answer("counter.xml") click(editor.row("face")) set("text", "10")
local x, y = editor.at("face")
play.key("f5") play.frame() same(#ui.data.console, 0)
click(x, y) click(x, y) same(line(1), 'count "12"') same(line(2), 'count "14"') same(#ui.data.console, 2)
play.key("f5") play.frame() same(editor.value("face", "text"), "10") has(ui.data.canvas.mode, "Counter")
