-- The manual's tutorial: a skinned shop, from imported art to a pack. `ART` names the images.
-- For the Chinese tutorial, `WORDS` gives the shop's texts, and `TAKE_PICTURE` shows the editor in that language.
local words = WORDS or { title = "Shop", buy = "Buy", name = "Name", goods = {}, other = "zh-CN", translated = { "购买", "商店" } }
local take_picture = TAKE_PICTURE or editor.picture
local function name(id) retype("inspector_id", id) end
local function place(values) for at = 1, #values, 2 do set(values[at], values[at + 1]) end end
local function picture(title) retype("inspector_search", "") click("status_place") play.leave() play.wait(5) take_picture("editor-" .. title) end
local function add(type, ...) click("tab_palette") carry("add_" .. type, ...) end
local function border(image, width)
  twice(asset(image))
  for _, side in ipairs { "left", "top", "right", "bottom" } do retype("slice_" .. side, tostring(width)) end
end

for _, folder in ipairs(ART.folders) do editor.drop_file(ART.from .. "/" .. folder) end
border(ART.window, ART.border) border(ART.slot, ART.border)
picture("slices")
editor.run("close-beside")

carry(asset(ART.window), editor.point(640, 360)) name("window")
set("size", "560 460") find_property("") play.hold("shift") click("preset_center") play.hold()
add("Label", editor.at("window", 0.5, 0.1)) name("title")
click("preset_top") place { "pos", "0 22", "text", words.title, "font-size", "28" }
play.key("escape") click(editor.row("window"))
for index, image in ipairs(ART.buttons) do
  local tile = asset(image)
  if index > 1 then play.hold("ctrl") end
  click(tile) play.hold()
end
editor.run("skin-button") name("buy") find_property("") click("preset_bottom")
place { "pos", "0 -26", "size", "180 48", "text", words.buy, "color", ART.ink, "on-click", "ui.send('buy')" }
same(editor.attribute("buy", "pos"), "0 -26")
play.key("ctrl+0") picture("window")

-- One item, then a component of it.
carry(asset(ART.slot), editor.point(180, 200)) name("item") place { "size", "156 140", "pivot", "center", "transition", "scale 120ms" }
find_property("hit") choose("prop_hit", "s")
carry(asset(ART.goods[1]), editor.at("item")) name("icon") find_property("") click("preset_top") place { "pos", "0 20", "size", "56 56" }
add("Label", editor.at("item", 0.5, 0.9)) name("label") find_property("") click("preset_bottom") place { "pos", "0 -38", "text", words.name }
add("Label", editor.at("item", 0.1, 0.9)) name("cost") find_property("") click("preset_bottom") place { "pos", "0 -16", "text", "10", "color", "gold" }
click(editor.row("item")) command("Make a component") answer("Item")
command("Edit the component")
click(editor.row("icon")) field("src", "expose") answer("icon")
click(editor.row("label")) field("text", "expose") answer("caption")
click(editor.row("cost")) field("text", "expose") answer("price")
play.key("shift+enter") choose("state", "h") set("scale", "1.05")
picture("component")
click("mode_done") click("mode_done")

-- A list whose row is that component.
add("List", editor.at("window", 0.5, 0.5)) name("goods")
find_property("") click("preset_stretch_both") find_property("layout") choose("prop_layout", "g")
place { "left", "34", "right", "-34", "top", "76", "bottom", "buy.top-8", "columns", "3", "gap", "8", "padding", "4", "row-height", "140" }
field("count", "reset") field("items", "bind") answer("shop.goods")
click(editor.row("goods")) local x, y = editor.row("goods") click(x, y + 26) play.key("delete")
x, y = editor.row("item") drag(x, y, editor.row("goods"))
editor.run("show-data") click("data_text")
local goods = {}
for index, image in ipairs(ART.goods) do
  local title = words.goods[index] or image:match("^[^.]+"):gsub("_", " "):gsub("^.", string.upper)
  goods[index] = ('  { "name": "%s", "price": %d, "icon": "%s/%s" }'):format(title, index * 45, ART.icons, image)
end
play.clipboard('{ "shop": { "goods": [\n' .. table.concat(goods, ",\n") .. "\n] } }") play.key("ctrl+v")
click(editor.row("item"))
for parameter, path in pairs { caption = "item.name", price = "item.price", icon = "item.icon" } do set(parameter, "{" .. path .. "}") end
same(editor.value("goods", "count"), 6)
picture("list")

editor.run("show-timeline") click("timeline_new") answer("open") click("timeline_autoplay")
click(editor.row("window")) click("timeline_record")
place { "opacity", "0", "scale", "0.8" }
click(editor.lane(0, 0.3)) place { "opacity", "1", "scale", "1" }
click(editor.lane(4, 0.3)) set("easing", "out-back") click(editor.lane(0, 0.2))
picture("timeline")
click("mode_done")

command("Extract all text")
command("Add a language") answer(words.other)
for row, text in ipairs(words.translated) do click(ui.find("messages"):row(row).children[3].children[2]) answer(text) end
choose("language", words.other:sub(1, 1)) same(editor.value("title", "text"), words.translated[2])
picture("languages")

play.key("ctrl+shift+b") play.frame() assert(#ui.data.publish.faults > 0)
for _, fault in ipairs(ui.data.publish.faults) do has(fault.text, "no font in the pack") end
picture("publish")
