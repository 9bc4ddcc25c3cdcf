layout("a.xml", [[
  <Button id="a" pos="40 40" size="100 40"/>
  <Label id="b" pos="40 240" text="B"/>
  <Timeline name="old"><Track target="b" property="rotate" from="0" to="90" duration="0.5s" easing="linear"/></Timeline>
]])
editor.run("show-timeline")
click(editor.lane(0, 0.25)) same(editor.value("b", "rotate"), 45)
local x, y = editor.lane(3, 0.5)
drag(x, y, editor.lane(3, 0.8)) has(editor.text(), 'from="0" to="90" duration="0.8s"')

click("timeline_new") answer("slide")
click("timeline_record") click(editor.lane(0, 0.5))
by(200, 0, editor.at("a")) set("opacity", "0.2")
same(editor.attribute("a", "pos"), "40 40") has(editor.text(), '<Key at="0.5s" value="240 40"/>')
has(editor.text(), '<Track target="a" property="opacity">')
click("timeline_record")

-- A key's easing, by name and by its handles.
click(editor.lane(3, 0.5)) same(selected(), "Key")
choose("easing", "l") has(editor.text(), 'easing="linear"/>')
x, y = editor.lane(0, 0.1)
drag(x, y, editor.lane(0, 0.25)) same(rect("a"), "140 40 100 40")
twice(editor.lane(4, 0.3)) has(editor.text(), '<Key at="0.3s" value="0.')
play.key("delete") lacks(editor.text(), 'at="0.3s"')
click(editor.lane(3, 0.5))
local curve = ui.find("curve").rect
by(20, -40, curve.x + 57, curve.y + 66) has(editor.text(), "cubic-bezier(")

twice(editor.lane(1, 0.4)) retype("inspector_search", "") retype("prop_name", "halfway")
has(editor.text(), '<Cue at="0.4s" name="halfway"/>')
click(editor.lane(3, 0.5)) editor.picture("timeline")

click("timeline_play") play.wait(0.2)
local moving = editor.value("a", "pos")[1]
assert(moving > 40 and moving < 240, moving)
play.wait(0.5) same(editor.is_on("timeline-play"), false) same(editor.value("a", "pos")[1], 240)
click("timeline_loop") same(editor.attribute("slide", "loop"), "true")
click("timeline_play") play.wait(1.2) same(editor.is_on("timeline-play"), true)
click("mode_done") same(rect("a"), "40 40 100 40") same(#editor.problems(), 0)
