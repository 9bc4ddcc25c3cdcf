-- A phone with a notch.
local steps = require "tests.steps"
local equal, slot, data = steps.equal, steps.slot, ui.data
play.resize(2532, 1170)
play.safe_area(141, 0, 141, 63)

play.tap "password"
play.keyboard(600)
local field = ui.find("password").drawn_rect
assert((field.y + field.height) * ui.scale <= 1170 - 600, "the field is above the keyboard")
play.keyboard(0)
play.tap "enter"

for _, lesson in ipairs { { "greet", "next" }, { "strike", "attack" }, { "bag", "open_bag" }, { "wield" }, { "farewell", "next" } } do
  steps.rest()
  equal(data.lesson, lesson[1])
  play.tap "open_ranking"
  play.tap(lesson[2] or slot(1))
end
assert(not ui.find("tutorial").shown and not data.open.ranking and data.worn.weapon.kind == "frost_sword")

play.tap "open_bag"
steps.rest()
for _, id in ipairs { "player", "map", "quest", "stick", "actions", "chat", "bag" } do
  local rect, safe = ui.find(id).rect, ui.safe_area
  assert(rect.x >= safe.x and rect.x + rect.width <= safe.x + safe.width + 1 and rect.y + rect.height <= safe.y + safe.height, id)
end

play.down(slot(2), 1)
play.wait(0.8)
assert(steps.texts(ui.tooltip):find "Duskcloud Robe")
play.up(slot(2), 1)
equal(data.bag[2].kind, "cloud_robe")
play.drag(slot(2), "body", 1)
equal(data.worn.body.kind, "cloud_robe")
play.tap "open_bag"

local hero, stick, health = ui.find("figures").children[1], ui.find("stick").rect, data.units[5].health
local start = hero.rect.x
play.down("stick", 1)
play.move(stick.x + stick.width, stick.y + stick.height / 2, 1)
play.click(ui.find("skills").children[1], 2)
steps.rest()
play.up(stick.x + stick.width, stick.y, 1)
assert(hero.rect.x > start + 30 and data.units[5].health < health, "one thumb walks while the other fights")

play.tap "party_channel"
local log = ui.find("log").rect
play.tap(log.x + 200, log.y + 32)
assert(ui.find("linked").shown)
play.tap "linked"

play.tap "open_ranking"
steps.rest()
play.swipe("ranks", 0, -200)
steps.rest()
assert(ui.find("ranks").first_visible > 5)
local window = ui.find("ranking").rect
play.tap(window.x + window.width - 30, window.y + 30)

play.tap "open_settings"
steps.rest()
play.tap "damage"
equal(data.settings.shows_damage, false)
play.tap "done"

play.tap "open_gallery"
steps.rest()
play.tap "sample_check"
equal(ui.find("sample_check").checked, false)
for _, shelf in ipairs { "text", "lists", "motion" } do
  ui.find("shelves").value = shelf
  steps.rest()
end
