layout("a.xml", [[
  <Panel id="a" pos="40 40" size="200 120" background="navy"><Shape form="ellipse" size="40 40" background="white"/></Panel>
  <Panel id="b" pos="300 40" size="60 60" background="gold"/>
  <Table id="t" pos="40 200" size="300 100" count="2"><Column title="One"/><Column title="Two" width="100"/></Table>
]])
local function got(name) return editor.attribute("a", name) end
local function enter(id, text) click(id) answer(text) end
pick("a")

by(20, 20, editor.handle("corner-1")) same(got("radius"), "20")
play.hold("alt") by(10, -10, editor.handle("corner-2")) play.hold() same(got("radius"), "20 10 20 20")
find_property("radius") enter("radius_top_right", "20") same(got("radius"), "20")
click("expand_radius") enter("radius_bottom_left", "0") same(got("radius"), "20 20 20 0")
local x, y = editor.handle("corner-4")
play.down(x, y) play.move(x + 20, y - 20) play.key("escape") play.up(x + 20, y - 20) same(got("radius"), "20 20 20 0")

find_property("border") enter("prop_border", "2") same(got("border"), "2 white")
click("swatch_border") click("palette_accent") same(got("border"), "2 {palette.accent}")
click("colors_close") by(8, 0, middle("name_border")) same(got("border"), "10 {palette.accent}")

find_property("shadow") click("expand_shadow") click("expand_shadow")
click("shadow_2_inset") enter("shadow_2_y", "-1") by(8, 0, middle("drag_shadow_1_blur"))
click("shadow_2_color") enter("color_code", "ffffff40") play.key("escape")
same(got("shadow"), "0 4 20 0 #00000080, inset 0 -1 12 0 #ffffff40")
editor.picture("shadows")
click("shadow_2_up") click("shadow_2_remove") same(got("shadow"), "inset 0 -1 12 0 #ffffff40")
click("shadow_1_remove") same(got("shadow"), nil)

find_property("effects") click("expand_effects") answer("glow") click("expand_effects") answer("saturation")
enter("effects_1_blur", "999") enter("effects_2_amount", "50") same(got("effects"), "glow(256 gold) saturate(0.5)")
click("effects_1_remove") same(got("effects"), "saturate(0.5)")
find_property("backdrop") click("expand_backdrop") answer("blur") same(got("backdrop"), "blur(4)")

find_property("mask") click("swatch_mask") click("fill_radial") same(got("mask"), "radial-gradient(black, transparent)")
editor.picture("mask")
click("fill_none") play.key("escape") same(got("mask"), nil)
click("pick_mask_by") answer("shape") same(got("mask-by"), "shape") same(editor.attribute("Shape", "id"), "shape")
click("prop_mask_invert") same(got("mask-invert"), "true")
play.hold("shift") pick("b") play.hold() command("Use as a mask") same(got("mask-by"), "b")
click(editor.row("b")) command("Use as a mask") has(editor.complaint(), "to mask")

click(editor.row("a")) find_property("rotate-y")
local pad = ui.find("tilt_pad").rect
x, y = middle("tilt_pad") by(pad.width / 4, -pad.height / 4, x, y)
same(got("rotate-x"), "30") same(got("rotate-y"), "30") same(got("perspective"), "600")
play.key("ctrl+z") same(got("rotate-x"), nil) same(got("perspective"), nil)

click(editor.row("t")) find_property("") play.frame()
ui.find("inspector"):scroll_to(0, 0) click("column_add") retype("column_3_title", "Three") click("column_3_up")
has(editor.text(), '<Column title="One"/><Column title="Three"/><Column title="Two"')
editor.picture("columns")
by(-30, 0, editor.handle("column-2"))
has(editor.text(), '<Column title="One" width="100"/><Column title="Three" width="70"/>')
enter("column_3_width", "+=20") has(editor.text(), '<Column title="Two" width="120"/>')
click("column_1_remove") lacks(editor.text(), "One") same(selected(), "t")
