editor.write("ui/other.xml", '<Layout><Image src="../art/frame.png"/><RichText markup="[img=/art/frame.png]"/></Layout>')
editor.write("logic.lua", 'ui.create("Image", { src = "art/frame.png" })')
layout("a.xml", '  <Button id="a" pos="40 240" size="100 40"/>\n')
editor.run("show-assets")
twice(showing("art", "assets")) same(ui.data.assets.place, "/art")
editor.picture("assets")
twice(showing("icons.xml", "assets")) carry(showing("gem", "assets"), editor.point(300, 100))
same(editor.attribute("image", "src"), "art/icons.xml#gem") same(rect("image"), "292 92 16 16")
click("assets_up") click("assets_up") same(ui.data.assets.place, "/")

pick("a") find_property("background") carry(asset("frame.png"), middle("prop_background"))
same(editor.attribute("a", "background"), "art/frame.png")

-- Borders go to every use of the image, and to later ones.
twice(asset("frame.png"))
local x, y = editor.border("left")
local zoom = ui.find("slice_image").rect.width / 48
drag(x, y, x + 12 * zoom, y) same(editor.attribute("a", "slice"), "12 0 0 0")
by(-12 * zoom, 0, editor.border("right")) same(editor.attribute("a", "slice"), "12 0")
has(editor.text("ui/other.xml"), 'slice="12 0"')
carry(asset("frame.png"), editor.point(100, 100)) same(editor.attribute("image2", "slice"), "12 0")
editor.run("close-beside")

from_menu(asset("frame.png"), "asset_users") same(#ui.data.picker.rows, 6)
answer("other") same(editor.path(), "ui/other.xml") same(selected(), "Image")

from_menu(asset("frame.png"), "asset_move") answer("skin/box.png")
has(editor.read("ui/other.xml"), 'src="../skin/box.png"') has(editor.read("ui/other.xml"), "[img=/skin/box.png]")
has(editor.read("a.xml"), 'background="skin/box.png"') has(editor.read("logic.lua"), 'src = "skin/box.png"')
same(#editor.problems(), 0)
play.key("ctrl+z") play.frame() has(editor.read("a.xml"), 'background="art/frame.png"') same(#editor.problems(), 0)
play.key("ctrl+y") play.frame() has(editor.read("a.xml"), 'background="skin/box.png"') same(#editor.problems(), 0)

-- A layout that moves keeps its own paths right.
from_menu(asset("other.xml"), "asset_move") answer("other.xml")
same(editor.path(), "other.xml") has(editor.read("other.xml"), 'src="skin/box.png"')
from_menu(asset("spare.png"), "asset_move") answer("skin/extra.png")

editor.write("user.xml", '<Layout><Label to="a:image"/><Script>require "logic"</Script></Layout>')
from_menu(asset("a.xml"), "asset_move") answer("bag.xml")
from_menu(asset("logic.lua"), "asset_move") answer("game/rules.lua")
same(editor.read("user.xml"), '<Layout><Label to="bag:image"/><Script>require "game.rules"</Script></Layout>')

retype("assets_search", "") click("assets_unused")
local unused = {}
for _, tile in ipairs(ui.data.assets.tiles) do unused[#unused + 1] = tile.path end
same(table.concat(unused, " "), "art/ok.png art/ok_pressed.png skin/extra.png")
click("assets_unused")

editor.drop_file(OUTSIDE .. "/plan.png") editor.drop_file(OUTSIDE .. "/plan.png") play.frame()
asset("plan-2.png")
from_menu(asset("plan.png"), "asset_mockup") same(ui.find("mockup").visible, true)
editor.picture("mockup")
click("tool_mockup") same(ui.find("mockup").visible, false)
