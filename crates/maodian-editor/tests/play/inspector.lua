layout("a.xml", [[
  <Style name="big" font-size="30"/>
  <Button id="a" pos="40 40" size="100 40" text="A" style="big"/>
  <Label id="b" pos="40 140" text="B" opacity="0.5"/>
  <Script>x = 1</Script>
]])
pick("a")
editor.picture("inspector")
retype("prop_text", "Go") same(editor.attribute("a", "text"), "Go")
retype("second_size", "50") same(editor.attribute("a", "size"), "100 50")
by(25, 0, middle("drag_prop_size")) same(editor.attribute("a", "size"), "125 50")
play.key("ctrl+z") same(editor.attribute("a", "size"), "100 50")
click("prop_pos") play.key("up") play.key("page-up") same(editor.attribute("a", "pos"), "51 40")
play.type("9") play.key("escape") play.frame() same(editor.attribute("a", "pos"), "51 40")

retype("prop_size", "wide") has(editor.complaint(), "wide") same(ui.find("prop_size").text, "100")

find_property("font-size")
same(ui.find("prop_font_size").placeholder, "30") has(ui.find("name_font_size").tooltip, "style big")
by(6, 0, middle("name_font_size")) same(editor.attribute("a", "font-size"), "36")
click("more_font_size") click("do_field_reset") same(editor.attribute("a", "font-size"), nil)

find_property("text-align") choose("prop_text_align", "e") same(editor.attribute("a", "text-align"), "end")
find_property("side") choose("prop_side", "c") same(editor.attribute("a", "side"), "center") same(rect("a"), "51 40 100 50")
find_property("bold") click("prop_bold") same(editor.attribute("a", "bold"), "true")
find_property("top") click("pick_top") answer("b") has(editor.attribute("a", "top"), "b.top") same(rect("a"), "51 40 100 50")
find_property("style") click("pick_style") answer("prim") same(editor.attribute("a", "style"), "primary")

-- A drag in the colour picker is one step.
find_property("background") click("swatch_background")
local picker = ui.find("color").rect
by(60, -10, picker.x + 100, picker.y + 40)
editor.picture("color")
play.key("escape") play.frame()
has(editor.attribute("a", "background"), "#")
play.key("ctrl+z") same(editor.attribute("a", "background"), nil)
click("swatch_background") click(ui.find("colors_named").children[1]) same(editor.attribute("a", "background"), "{palette.accent}")

find_property("text") click("more_text") click("do_field_bind") answer("1 + 2")
same(editor.attribute("a", "text"), "{1 + 2}") same(editor.value("a", "text"), "3")

find_property("") ui.find("inspector"):scroll_to(0, ui.find("add_entry").rect.y - 400)
click("add_entry") answer("context") answer("print(1)") same(editor.attribute("a", "on-context"), "print(1)")

play.hold("shift") pick("b") play.hold()
find_property("opacity") same(ui.find("prop_opacity").placeholder, "Mixed")
retype("prop_opacity", "0.8") same(editor.attribute("a", "opacity"), "0.8") same(editor.attribute("b", "opacity"), "0.8")

-- A field that is left by a click on the canvas writes to the widget that it showed.
pick("b") click("prop_opacity") play.key("ctrl+a") play.type("0.3") pick("a")
same(editor.attribute("b", "opacity"), "0.3") same(editor.attribute("a", "opacity"), "0.8")

find_property("") click(editor.row("Script"))
click("prop_code") play.key("ctrl+end") play.type("2") play.key("ctrl+enter") play.frame()
has(editor.text(), "x = 12")
