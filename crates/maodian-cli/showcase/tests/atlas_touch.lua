local steps = require "tests.steps"
local equal, near, pin, atlas = steps.equal, steps.near, steps.pin, ui.data.atlas
play.resize(1560, 720)
steps.log_in()
play.tap "map"
steps.rest()
local chart, land = ui.find "chart", ui.find "land"
equal(steps.texts(ui.find "hints"), ui.translate "atlas-hint-touch")

local x, y = land:to_screen(900, 480)
play.pinch(x, y, 100, 250)
steps.rest()
near(atlas.zoom * 100, chart.min_zoom * 250)
near(land:to_local(x, y), 900)
equal(atlas.region, "gate")

local before = chart.scroll_x
play.swipe(x, y, -60, 0)
play.wait(2)
assert(chart.scroll_x > before + 60, "it glides on")

x, y = land:to_screen(1000, 560)
play.long_press(x, y)
near(atlas.marker.x, 1000)
equal(atlas.region, "gate")
play.tap(x, y)
equal(atlas.region, "pines")
play.tap "travel"
equal(atlas.here, "pines")
