local steps = require "tests.steps"
local equal, pad, pad_to, slot, data = steps.equal, steps.pad, steps.pad_to, steps.slot, ui.data

pad "down"
equal(ui.focused, ui.find "enter")
pad "accept"
for _, lesson in ipairs { "greet", "strike", "bag", "wield", "farewell" } do
  steps.rest()
  equal(data.lesson, lesson)
  pad "accept"
end
assert(not ui.find("tutorial").shown and data.worn.weapon.kind == "frost_sword")

pad "down"
pad_to("up", "open_settings")
pad_to("left", "open_bag")
pad "accept"
steps.rest()
equal(ui.focused, slot(1))
pad "right"
steps.rest()
assert(steps.texts(ui.tooltip):find "Duskcloud Robe")
pad "accept back"
assert(data.worn.body.kind == "cloud_robe" and not data.open.bag)

pad "down"
pad_to("right", "attack")
pad_to("left", ui.find("skills").children[1])
pad "accept"
assert(data.skills[2].ready > ui.time)
pad_to("right", "attack")
pad_to("up", "open_settings")
pad_to("left", "open_ranking")
pad "accept"
steps.rest()
for _ = 1, 15 do pad "down" end
assert(ui.find("ranks").first_visible > 1, "the list scrolls to rows that didn't exist")
pad "back"
equal(ui.focused, ui.find "open_ranking")

pad_to("right", "open_gallery")
pad "accept"
steps.rest()
pad_to("down", "shelves")
pad "next next"
equal(ui.find("shelves").value, "lists")
pad "back"

pad_to("right", "open_settings")
pad "accept"
steps.rest()
pad "right"
pad_to("up", "language")
pad "accept down accept"
equal(ui.find("settings").title, "设置")
assert(ui.find("log").text:find "欢迎来到灯影谷")
pad_to("down", "names")
pad "accept"
equal(data.settings.shows_names, false)
pad "next right"
pad_to("up", "master/slider")
pad "left left"
equal(data.settings.master, 70)
pad_to("down", "done")
pad "accept"
assert(not data.open.settings)
