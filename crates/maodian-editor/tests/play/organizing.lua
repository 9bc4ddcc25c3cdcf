editor.write("notes/a_very_long_name_for_a_button_pressed.txt", "x")
layout("a.xml", '  <Image id="a" pos="40 40" src="art/frame.png"/>\n  <Image src="art/ok{state}.png"/>\n')
local before = editor.text()
local function tiles()
  local names = {}
  for _, tile in ipairs(ui.data.assets.tiles) do names[#names + 1] = tile.name end
  return table.concat(names, " ")
end

-- With a widget selected, Delete in Assets takes the asset, in every density.
pick("a") click(asset("spare.png")) play.key("delete") play.frame()
same(editor.text(), before) same(tiles(), "") has(ui.find("notice").text, "Deleted spare.png")
click("notice_fix") same(tiles(), "spare.png")
click(asset("spare.png")) play.key("ctrl+d") play.frame()
retype("assets_search", "spare") same(tiles(), "spare-2.png spare.png")
click("tab_assets") play.key("ctrl+z") play.frame() same(tiles(), "spare.png")
play.key("ctrl+y") play.frame() same(tiles(), "spare-2.png spare.png")

-- One that is used asks first, also if only a computed path leads to it.
from_menu(asset("frame.png"), "asset_delete") same(ui.data.effects.rows[1].place, "a.xml:2") editor.picture("delete")
play.key("escape") play.frame() same(tiles(), "frame.png")
from_menu(asset("ok_pressed.png"), "asset_delete") same(ui.data.effects.rows[1].place, "a.xml:3")
click("answer_delete") same(tiles(), "")
play.key("ctrl+z") play.frame() same(tiles(), "ok_pressed.png")

-- An open layout is closed, and comes back with the edits that it had.
pick("a") play.key("right") play.frame()
click(asset("a.xml")) play.key("delete") play.frame() same(editor.path(), "main.xml") same(editor.read("a.xml"), nil)
play.key("ctrl+z") play.frame() has(editor.read("a.xml"), 'pos="41 40"')

click("new_folder") answer("art") has(ui.find("question_fault").text, "exists")
play.key("ctrl+a") answer("../out") has(ui.find("question_fault").text, "can't be")
play.key("ctrl+a") answer("ui") has(tiles(), "ui")

-- A folder can be renamed while it is still empty.
play.key("f2") play.key("ctrl+a") answer("art") has(editor.complaint(), "exists")
play.key("ctrl+a") answer("ui/inside") has(editor.complaint(), "can't be")
play.key("ctrl+a") answer("界面") has(tiles(), "界面") lacks(tiles(), "ui")
play.key("ctrl+z") play.frame() has(tiles(), "ui") lacks(tiles(), "界面")
play.key("ctrl+y") play.frame() click(showing("界面", "assets"))
play.key("enter") play.frame() same(ui.data.assets.place, "/界面")

click("assets_import") twice(showing("outside", "file_list")) click(showing("plan.png", "file_list")) editor.picture("file-dialog")
click("file_accept") same(tiles(), "plan.png")
click("assets_import") has(ui.find("file_folder").text, "outside")
answer("absent.png") has(ui.find("file_fault").text, "no file") play.key("escape") play.frame()

click("assets_up") twice(showing("notes", "assets"))
assert(showing("a_very_l…on_pressed.txt", "assets")) editor.picture("assets-grid")
click("assets_list") assert(showing("a_very_long_name_for_a_button_pressed.txt", "assets"))
same(ui.find("assets"):row(1).rect.height, 26)
click("assets_up") twice(showing("art", "assets")) play.key("down") play.key("down") play.frame()
same(ui.data.assets.tiles[2].selected, true) editor.picture("assets-list")
