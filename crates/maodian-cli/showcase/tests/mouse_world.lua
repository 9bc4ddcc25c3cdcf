local steps = require "tests.steps"
local equal, data = steps.equal, ui.data
steps.log_in()

local figures = ui.find("figures").children
play.click(figures[7]:find "body")
equal(ui.find("target_name").text, "Dewling")

play.click(ui.find("skills").children[1])
assert(data.units[7].health < 700 and ui.find("skills").children[1]:find("wait").remaining > 3.9)
equal(#ui.find("effects").children, 2)
local spirit = data.hero.spirit
play.key "2"
equal(data.hero.spirit, spirit)
play.key "3"
equal(ui.find("quest_goal").text, "Calm the spirits: 1/3")
assert(ui.find("log").text:find "You receive %[Spirit Herb%]")
steps.rest()

play.key "7"
equal(steps.texts(ui.find "notices"), "You haven't learned that yet")

local start = figures[1].rect.x
play.click(start - 100, figures[1].rect.y + 30)
play.wait(1.5)
assert(math.abs(figures[1].rect.x - (start - 100)) < 5, "the hero walks to the click")
equal(#ui.find("effects").children, 0)

play.key "enter"
play.type "b [b]1"
play.key "enter"
assert(ui.find("log").text:find "b %[b%]1$" and not data.open.bag, "what is typed is neither markup nor a shortcut")
play.click "party_channel"
assert(ui.find("log").text:find "Emberfang" and not ui.find("log").text:find "Selling")

local log = ui.find("log").rect
play.move(log.x + 200, log.y + 32)
assert(ui.find("linked").shown)
equal(ui.find("linked/name").text, "Emberfang")
