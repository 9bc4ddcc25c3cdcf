local steps = require "tests.steps"
local equal, data = steps.equal, ui.data
steps.log_in()

local function switch_meter()
  play.click "open_settings"
  steps.rest()
  play.click(steps.side_tab("pages", 4))
  play.click "has_meter"
  play.click "done"
  steps.rest()
end

switch_meter()
local health = data.units[5].health
play.click "attack"
play.click(ui.find("skills").children[1])
steps.rest()
equal(data.addons.meter.total, health - data.units[5].health)
assert(steps.texts(ui.find "sources"):find "^Crimson Flame|[%d,]+|Swift Strike|[%d,]+$", "the strongest comes first")
play.click "meter_report"
assert(steps.texts(ui.find "notices"):find(data.addons.meter.total, 1, true))
play.click "meter_reset"
equal(ui.find("meter_total").text, "0")

local before = ui.find("meter").rect
play.drag(before.x + 100, before.y + 16, before.x - 300, before.y - 84)
switch_meter()
equal(ui.find "meter", nil)
switch_meter()
equal(ui.find("meter").rect.x, before.x - 400)

play.key "o"
steps.rest()
play.click "log_out"
equal(ui.find "meter", nil)
