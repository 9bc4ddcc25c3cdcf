local steps = require "tests.steps"
local equal, slot, data = steps.equal, steps.slot, ui.data
steps.log_in()
play.click "open_bag"
steps.rest()

play.move(slot(1))
steps.rest()
local compared = steps.texts(ui.tooltip)
assert(compared:find "Iron Sword.*Equipped.*Frostwhisper.*Attack|%+78|126|Defence|−6", compared)
play.move(slot(30))
steps.rest()
equal(ui.tooltip, nil)

play.drag(slot(1), "head")
equal(data.worn.head.kind, "straw_hat")
play.drag(slot(1), "weapon")
equal(data.worn.weapon.kind .. " " .. data.bag[1].kind .. " " .. data.hero.attack, "frost_sword iron_sword 286")
play.drag(slot(14), slot(10))
equal(data.bag[10].count, 41)

play.down(slot(2))
play.move(slot(20))
play.key "escape"
play.up(slot(20))
assert(data.bag[2].kind == "cloud_robe" and data.open.bag, "Escape cancels only the drag")

local from = slot(10).rect
play.drag(from.x + 20, from.y + 20, 150, 500)
steps.rest()
play.click "throw"
equal(data.bag[10].count, 0)

play.click(slot(4), "right")
play.click "link_item"
equal(ui.find("say").text, "[Cinnabar Ring]")
play.drag(slot(7), "log")
play.click "send"
assert(ui.find("log").text:find "%[Cinnabar Ring%]%[Immortal Peach%]$")

play.click "tidy"
equal(data.bag[1].kind, "moon_crown")
play.key "b"
steps.rest()
assert(not ui.find("bag").shown)
