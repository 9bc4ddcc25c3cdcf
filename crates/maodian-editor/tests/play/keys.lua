layout("a.xml", [[
  <Button id="a" pos="40 40" size="100 40"/>
  <Label pos="40 140" text="B"/>
  <Timeline name="t" duration="1.8s">
    <Track target="a" property="opacity"><Key at="0" value="0"/><Key at="0.2s" value="0.5" easing="linear"/><Key at="0.4s" value="1"/></Track>
    <Track target="a" property="rotate" from="0" to="90" delay="0.2s" duration="0.2s"/>
    <Cue at="0.4s" name="done"/>
  </Timeline>
]])
local before = editor.text()
local function times(property, target)
  local track = editor.text():match(('<Track target="%s" property="%s".-</Track>'):format(target or "a", property))
  local all = {}
  for time in track:gmatch('at="([%d.]+)') do all[#all + 1] = time end
  return table.concat(all, " ")
end
local function shift(lane, from, to) local x, y = editor.lane(lane, from) drag(x, y, editor.lane(lane, to)) end
local function reset() while ui.find("tool_undo").enabled do editor.run("undo") end same(editor.text(), before) end
editor.run("show-timeline")

-- Shift adds and takes away, and the keys move together as one step.
click(editor.lane(3, 0.2)) play.hold("shift") click(editor.lane(3, 0.4)) click(editor.lane(1, 0.4)) click(editor.lane(1, 0.4)) play.hold()
same(selected(), "Key Key")
shift(3, 0.4, 0.9) same(times("opacity"), "0 0.7 0.9")
play.key("ctrl+z") same(editor.text(), before)

-- A box, and stretching by the side of its frame.
local x, y = editor.lane(1, 0.7)
drag(x, y, editor.lane(4, 0.1)) same(selected(), "Cue Key Key Track")
editor.picture("editor-keys")
x, y = editor.lane(3, 0.4)
local to_x = editor.lane(3, 0.8)
drag(x + 12, y, to_x + 12, y) same(times("opacity"), "0 0.2 0.8") has(editor.text(), 'delay="0.2s" duration="0.6s"') has(editor.text(), '<Cue at="0.8s"')
play.key("right") same(times("opacity"), "0 0.25 0.85") reset()

-- Keys stay in order, replace those that they land on, and can't go before the start. Escape cancels.
shift(3, 0, 0.6) same(times("opacity"), "0.2 0.4 0.6") reset()
click(editor.lane(3, 0.2)) shift(3, 0.2, 0.4) same(times("opacity"), "0 0.4") has(editor.text(), 'at="0.4s" value="0.5"') reset()
play.key("ctrl+a") shift(3, 0.4, 0.1) same(editor.text(), before)
x, y = editor.lane(3, 0.4)
play.wait(0.6) play.down(x, y) play.move(x + 40, y) play.key("escape") play.up(x + 40, y) play.frame() same(editor.text(), before)

-- Copy and paste: at the playhead, onto another widget, and into another timeline.
click(editor.lane(3, 1)) click(editor.lane(3, 0.2)) play.hold("shift") click(editor.lane(3, 0.4)) click(editor.lane(4, 0.4)) play.hold()
play.key("ctrl+c") click(editor.lane(0, 1)) play.key("ctrl+v")
same(times("opacity"), "0 0.2 0.4 1 1.2") same(times("rotate"), "0.2 0.4 1.2") has(editor.text(), 'at="1s" value="0.5" easing="linear"')
same(selected(), "Key Key Key")
click(editor.row("Label")) play.key("ctrl+v") same(times("opacity", "label"), "1 1.2") same(editor.attribute("label", "text"), "B")
play.key("ctrl+x") lacks(editor.text(), 'target="label"')
click("timeline_new") answer("other") x, y = editor.lane(1, 0.5) click(x, y, "right") click("keys_paste") same(times("opacity", "label"), "0.5 0.7")
same(#editor.problems(), 0) reset()
click(editor.lane(3, 0.4)) play.key("ctrl+d") same(times("opacity"), "0 0.2 0.4 0.5")
play.hold("alt") shift(3, 0.5, 1.5) play.hold() same(times("opacity"), "0 0.2 0.4 0.5 1.5") reset()

-- Sounds and events.
twice(editor.lane(2, 0.6)) answer("whoosh") has(editor.text(), '<Cue at="0.6s" sound="whoosh"/>')
twice(editor.lane(2, 0.6)) answer("thud") shift(2, 0.6, 1) has(editor.text(), '<Cue at="1s" sound="thud"/>')
twice(editor.lane(1, 0.4)) answer("landed") has(editor.text(), 'name="landed"') reset()

-- Snapping is to ticks and to other keys, unless Ctrl is held or it is off. Zooming makes the ticks finer.
click(editor.lane(3, 0.4)) shift(3, 0.4, 0.71) same(times("opacity"), "0 0.2 0.7")
play.hold("ctrl") shift(3, 0.7, 0.93) play.hold() same(times("opacity"), "0 0.2 0.93")
shift(1, 0.4, 0.92) has(editor.text(), '<Cue at="0.93s"')
click("timeline_snap") shift(1, 0.93, 0.62) has(editor.text(), '<Cue at="0.62s"') click("timeline_snap")
local function second() return editor.lane(0, 1) - editor.lane(0, 0) end
local whole = second()
x, y = editor.lane(3, 0.93)
play.move(x, y) play.hold("ctrl") play.wheel(0, -8) play.hold() play.frame()
assert(second() > whole * 5) assert(math.abs(editor.lane(3, 0.93) - x) < 1)
shift(3, 0.93, 0.97) same(times("opacity"), "0 0.2 0.97")
editor.picture("keys-zoomed")
play.hold("shift") play.wheel(0, 1) play.hold() play.frame() assert(editor.lane(3, 0.93) < x - 20)
click("timeline_zoom_fit") same(second(), whole)
click("timeline_zoom_in") assert(math.abs(second() - whole * 2) < 1)
