local steps = require "tests.steps"
local equal, data = steps.equal, ui.data
steps.log_in()

play.tap "open_settings"
steps.rest()
play.tap(steps.side_tab("pages", 4))
play.tap "has_meter"
play.tap "done"
steps.rest()

local health = data.units[5].health
play.tap "attack"
equal(data.addons.meter.total, health - data.units[5].health)

local before = ui.find("meter").rect
play.drag(before.x + 100, before.y + 16, before.x - 100, before.y + 16, 1)
equal(ui.find("meter").rect.x, before.x - 200)
play.tap "meter_reset"
equal(steps.texts(ui.find "sources"), "")
