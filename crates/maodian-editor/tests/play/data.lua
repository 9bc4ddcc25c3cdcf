layout("a.xml", [[
  <Label id="gold" text="Gold: {thousands(player.gold)}"/>
  <List id="bag" pos="0 40" size="200 200" items="{bag}"><Label id="row" height="24" text="{item.name}"/></List>
  <Script>ui.data.greeting = "hello"</Script>
]])
local before = editor.text()
editor.run("show-data") click("invent_data")
same(editor.value("gold", "text"), "Gold: 10") same(editor.value("bag", "count"), 6)
editor.picture("data")
click("data_text") play.key("ctrl+a") play.type('{ "player": { "gold": 1200') has(ui.data.data_fault, "EOF")
play.type(" } }") same(editor.value("gold", "text"), "Gold: 1,200")
play.key("ctrl+z") play.frame() same(editor.value("bag", "count"), 6)

play.key("f5") play.frame() same(editor.value("gold", "text"), "Gold: 10")
editor.run("capture-data") play.key("f5") play.key("ctrl+s") play.frame()
has(editor.read(".editor/sample.json"), '"greeting": "hello"') same(editor.text(), before)
