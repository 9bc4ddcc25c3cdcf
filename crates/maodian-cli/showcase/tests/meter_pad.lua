local steps = require "tests.steps"
local equal, pad, data = steps.equal, steps.pad, ui.data
steps.log_in()

pad "start"
steps.rest()
pad "next next next"
equal(ui.find("pages").value, "addons")
pad "right"
steps.pad_to("up", "has_meter")
pad "accept back"
steps.rest()

pad "down"
steps.pad_to("up", "meter_reset")
local health = data.units[5].health
pad "west"
assert(health > data.units[5].health, "the game's buttons work while the add-on has the focus")
equal(data.addons.meter.total, health - data.units[5].health)
pad "accept"
equal(data.addons.meter.total, 0)
steps.pad_to("down", "attack")
