local steps = require "tests.steps"
local equal, data = steps.equal, ui.data
steps.log_in()

play.click "open_talents"
steps.rest()
local talents, radar = data.talents, ui.find "radar"

play.click "talent_moon"
equal(ui.find("talent_name").text, "Moonfall")
assert(not ui.find("learn").enabled, "nothing leads to it yet")

local points, speed = talents.points, radar.points[3]
play.click "talent_spark"
play.click "learn"
equal(talents.nodes.spark.rank, 1)
equal(talents.points, points - 1)
assert(talents.nodes.thunder.is_open and ui.find("sparks").count > 0)
play.wait(1.5)
equal(ui.find("sparks").count, 0)
assert(radar.points[3] > speed, "the chart has grown towards speed")

-- A node that is pulled aside springs back.
local node = ui.find "talent_frost"
local rect = node.rect
play.drag(rect.x + 36, rect.y + 36, rect.x + 96, rect.y + 56)
assert(node.translate[1] ~= 0)
play.wait(1)
equal(node.translate[1], 0)

play.click "forget"
equal(talents.points, 13)
assert(not talents.nodes.spark.is_open)
steps.rest()
