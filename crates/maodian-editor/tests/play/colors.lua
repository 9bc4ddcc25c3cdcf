layout("a.xml", [[
  <Panel id="a" pos="40 40" size="200 100" background="linear-gradient(90deg, gold, {palette.accent})"/>
  <Panel id="b" pos="40 200" size="60 60" background="#336699"/>
  <Label id="c" pos="300 200" text="Words" background="#ffffff14" border="2 {if(true, 'red')}"/>
]])
local function fill(id) return editor.attribute(id or "a", "background") end
local function enter(id, text) click(id) answer(text) end
local function on_bar(share)
  local bar = ui.find("stops").rect
  return bar.x + 8 + (bar.width - 16) * share, bar.y + bar.height / 2
end

-- Picking a colour changes one stop, and the others keep their spelling.
pick("a") find_property("background") click("swatch_background")
enter("color_code", "ff0000") same(fill(), "linear-gradient(90deg, #ff0000, {palette.accent})")
local picker = ui.find("color").rect
by(-40, 20, picker.x + 150, picker.y + 20) has(fill(), ", {palette.accent})") lacks(fill(), "#ff0000")
play.key("ctrl+z") same(fill(), "linear-gradient(90deg, #ff0000, {palette.accent})")
click(on_bar(1)) enter("color_code", "Blue") same(fill(), "linear-gradient(90deg, #ff0000, blue)")

-- A press on the bar adds a stop, and with its drag is one step.
local x, y = on_bar(0.5)
drag(x, y, on_bar(0.3)) same(fill(), "linear-gradient(90deg, #ff0000, #800080 30%, blue)")
play.key("ctrl+z") same(fill(), "linear-gradient(90deg, #ff0000, blue)") play.key("ctrl+y")
enter("stop_position", "+=20") same(fill(), "linear-gradient(90deg, #ff0000, #800080, blue)")
click("palette_danger") click("gradient_reverse") same(fill(), "linear-gradient(90deg, blue, {palette.danger}, #ff0000)")
editor.picture("gradient")

-- Its handles on the canvas leave the picker open.
x, y = editor.handle("stop-2")
drag(x, y, editor.at("a", 0.8, 0.35)) same(fill(), "linear-gradient(90deg, blue, {palette.danger} 80%, #ff0000)")
play.key("delete") play.frame() same(fill(), "linear-gradient(90deg, blue, #ff0000)")
x, y = editor.handle("gradient-end")
drag(x, y, editor.at("a", 0.5, 1)) same(fill(), "linear-gradient(blue, #ff0000)")
click("fill_radial") x, y = editor.handle("gradient-center")
drag(x, y, editor.at("a", 0.3, 0.25)) same(fill(), "radial-gradient(at 30% 25%, blue, #ff0000)")
x, y = editor.handle("gradient-end")
drag(x, y, editor.at("a", 0.65, 0.25)) has(fill(), "radial-gradient(35% 3")
editor.picture("radial")
click("fill_conic") enter("gradient_angle", "45") click("gradient_repeat")
same(fill(), "repeating-conic-gradient(from 45deg at 30% 25%, blue, #ff0000)")
click("fill_solid") same(fill(), "blue")

enter("color_green", "128") same(fill(), "#0080ff")
same(ui.find("color_hue").text, "210")
enter("color_hue", "120") enter("color_brightness", "/2") same(fill(), "#008000")
enter("color_alpha", "50") same(fill(), "#00800080")
enter("color_code", "#123456") same(fill(), "#12345680")
enter("color_code", "nope") has(editor.complaint(), "not a colour")
by(-10, 0, middle("drag_color_red")) same(fill(), "#08345680")

click("color_eyedropper") play.move(editor.at("b")) editor.picture("eyedropper") click(editor.at("b"))
same(fill(), "#336699") same(selected(), "a")
click("fill_none") same(fill(), nil)
play.key("escape") play.frame() same(ui.find("colors").visible, false) same(selected(), "a")

-- A press elsewhere closes it. A value with a binding keeps all but its colour.
click("swatch_background") pick("c") same(ui.find("colors").visible, false)
find_property("border") click("swatch_border") enter("color_code", "teal") same(editor.attribute("c", "border"), "2 teal")

-- The faint fill that a new panel has doesn't make the next colour faint.
find_property("background") click("swatch_background") enter("color_code", "navy") same(fill("c"), "navy")
find_property("text-fill") click("swatch_text_fill") click("fill_linear")
same(editor.attribute("c", "text-fill"), "linear-gradient(white, black)")

find_property("font") click("pick_font")
same(showing("Words", "picker_list").font, "Noto Sans") answer("noto") same(editor.attribute("c", "font"), "Noto Sans")
click("pick_font") answer("parent") same(editor.attribute("c", "font"), nil)
