editor.write("parts.xml", [[<Layout>
  <Component name="Chip"><Button id="body" size="90 30" text="Chip"/></Component>
  <Component name="Tag"><Label id="tag" text="Tag"/></Component>
</Layout>]])
layout("a.xml", [[
  <Import src="parts.xml"/>
  <MenuBar id="bar" pos="10 10">
    <Menu id="file" text="File"><MenuItem id="new" text="New"/><Menu id="more" text="More"><MenuItem id="deep" text="Deep"/></Menu></Menu>
  </MenuBar>
  <Dropdown id="choice" pos="240 14" width="120" value="a"><Option id="one" value="a" text="One"/><Option id="two" value="b" text="Two"/></Dropdown>
  <Button id="slot" pos="440 14" size="80 40" text="Slot"><Tooltip><Label id="tip" text="A sword"/></Tooltip></Button>
  <Tabs id="tabs" pos="10 200" size="300 160">
    <Tab id="first" text="First"><Label id="on_first" text="1"/></Tab>
    <Tab id="second" text="Second"><Button id="on_second" pos="20 20" size="80 30"/></Tab>
  </Tabs>
  <Dialog id="window" pos="340 200" size="260 160" title="Hidden" visible="false"><Chip id="chip" pos="20 20"/></Dialog>
  <Panel id="book" page="a" pos="10 400" size="100 40"><Label id="on_b" pages="b" text="B"/></Panel>
  <Button id="spare" pos="-160 60" size="120 40" text="Spare"/>
]])
local function retitle(id, text) twice(editor.at(id)) answer(text) same(editor.attribute(id, "text"), text) end

-- A menu is open while it or something in it is selected.
twice(editor.at("file")) same(selected(), "file")
click(editor.at("more")) same(selected(), "more")
click(editor.at("deep")) same(selected(), "deep") retitle("deep", "Deeper")
editor.picture("menu")
local x, y = editor.at("new")
play.key("escape") click(x, y) same(selected(), "")

twice(editor.at("choice")) same(selected(), "one")
click(editor.at("two")) same(selected(), "two") retitle("two", "Second")
editor.picture("dropdown")
click(editor.at("one")) same(selected(), "one")

-- A tooltip's content, and a new drag ghost and context menu.
pick("slot") command("Edit the tooltip") same(selected(), "tip") retitle("tip", "A long sword")
assert(select(2, editor.rect("tip")) > 54)
editor.picture("tooltip")
play.key("ctrl+d") has(editor.complaint(), "one widget") click("notice_fix") same(selected(), "group")
pick("tip") play.key("ctrl+d") assert(select(2, editor.rect("tip2")) > select(2, editor.rect("tip")))
play.key("delete") same(selected(), "group")
play.key("delete") lacks(editor.text(), "Tooltip") play.key("ctrl+z") click(editor.row("group"))
play.key("shift+enter") same(selected(), "slot") assert(not pcall(editor.rect, "tip"))
command("Edit the drag ghost") same(selected(), "Label") same(editor.attribute("slot", "draggable"), "true")
click(editor.point(535, 24)) same(selected(), "Label")
pick("slot") command("Edit the context menu")
twice(editor.at("ContextMenu")) answer("Use") has(editor.text(), '<MenuItem text="Use"/>')
editor.picture("own-menu")

-- A header turns to its tab, which stays in front through other selections and edits.
local before = editor.text()
click(editor.point(120, 216)) same(selected(), "second") same(editor.text(), before)
pick("slot") play.key("ctrl+d") play.key("ctrl+z")
twice(editor.at("on_second")) same(selected(), "on_second")
click(editor.point(40, 216)) same(selected(), "first") same(editor.value("second", "visible"), false)
by(0, 10, editor.at("first")) same(rect("tabs"), "10 210 300 160")

click(editor.row("on_b")) same(editor.value("book", "page"), "b")
pick("slot") same(editor.value("book", "page"), "a")

-- A component is edited inside its hidden window.
click(editor.row("chip")) twice(editor.at("chip")) same(editor.path(), "parts.xml")
same(editor.value("window", "visible"), true)
play.key("escape") pick("body") same(selected(), "body")
editor.picture("hidden-window")
click(editor.row("Chip")) assert(not pcall(editor.grip, "left") and not pcall(editor.grip, "handle", 1, 1))
play.key("up") has(editor.complaint(), "no position")
editor.run("language-chinese") play.key("up") assert(editor.complaint()) editor.picture("fix-chinese") editor.run("language-english")
click("mode_done") same(selected(), "chip")

-- What lies beside the screen can be picked and moved.
play.move("canvas") play.touchpad(-200, 0)
by(0, 40, editor.at("spare")) same(rect("spare"), "-160 100 120 40")
editor.picture("pasteboard")

-- A file of components shows one, however it is opened.
editor.run("next-tab")
same(editor.path(), "parts.xml") has(ui.data.canvas.mode, "Chip") same(rect("body"), "595 345 90 30")
