layout("a.xml", [[
  <Label id="title" pos="40 40" size="80 20" text="Title"/>
  <Button id="a" pos="40 100" text="A"/>
  <Panel id="b" left="title.right+8" top="200" size="50% 40" padding="8 4" border="2 gold"/>
]])
local function enter(id, text) click(id) answer(text) end

-- Tab goes on to a field whose value the first one has just changed.
pick("a") click("prop_size") play.type("200") play.key("tab") play.frame() answer("40")
same(editor.attribute("a", "size"), "200 40")

-- The click that enters a number selects it, and the next one places the caret.
enter("prop_size", "120") same(editor.attribute("a", "size"), "120 40")
click("prop_size") same(ui.find("prop_size").selected_text, "120")
click("prop_size") same(ui.find("prop_size").selected_text, "") play.key("escape")
click("prop_size") play.key("up") play.frame() answer("60") same(editor.attribute("a", "size"), "60 40")
click("prop_size") play.type("70") play.key("up") play.key("enter") play.frame() same(editor.attribute("a", "size"), "71 40")

for _, case in ipairs {
  { "200/2", "100" }, { "+=8", "108" }, { "-=4", "104" }, { "*2", "208" }, { "/=4", "52" }, { "(100 + 20) * 2", "240" },
  { "100-8", "92" }, { "（３０＋２）×２", "64" }, { "50%-8", "50%-8" }, { "+=8", "50%" }, { "100%/4+2*3", "25%+6" },
  { "title.width+16", "title.width+16" }, { "+=4", "title.width+20" }, { "/2", "title.width*0.5+10" },
} do
  enter("prop_size", case[1]) same(editor.attribute("a", "size"), case[2] .. " 40")
end
enter("prop_size", "1/0") has(editor.complaint(), "is not a number")
enter("prop_pos", "-8") same(editor.attribute("a", "pos"), "-8 100")
enter("prop_pos", "0 -26") same(editor.attribute("a", "pos"), "0 -26")
enter("prop_pos", "30 - 26") same(editor.attribute("a", "pos"), "4 -26")

-- A size that is `auto` counts from what it is, and each widget from its own value.
enter("prop_size", "auto")
local _, _, width = editor.rect("a")
enter("prop_size", "+=10") same(editor.attribute("a", "size"), ("%g 40"):format(width + 10))
play.hold("shift") pick("title") play.hold()
click("second_size") answer("*=2")
same(editor.attribute("title", "size"), "80 40") has(editor.attribute("a", "size"), " 80")

pick("b")
set("left", "+=8*2") same(editor.attribute("b", "left"), "title.right+24")
set("padding", "*2") same(editor.attribute("b", "padding"), "16 8")
set("opacity", "-=25%") same(editor.attribute("b", "opacity"), "0.75")
set("border", "+=1") same(editor.attribute("b", "border"), "3 gold") same(ui.find("prop_border").text, "3")
set("tooltip-delay", "150ms*2") same(editor.attribute("b", "tooltip-delay"), "0.3s")
set("tooltip", "1+2") same(editor.attribute("b", "tooltip"), "1+2")
find_property("skew") retype("second_skew", "10") same(editor.attribute("b", "skew"), "0 10")

-- In Chinese, a field is named in Chinese, and found by either name.
command("Chinese") find_property("圆角") same(ui.find("name_radius").text, "圆角")
find_property("blend") same(ui.find("prop_blend").placeholder, "正常")
