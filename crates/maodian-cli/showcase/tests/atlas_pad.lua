local steps = require "tests.steps"
local equal, near, pad, pin, atlas = steps.equal, steps.near, steps.pad, steps.pin, ui.data.atlas
steps.log_in()
pad "select"
steps.rest()
local chart = ui.find "chart"
equal(ui.focused, pin "gate")
assert(steps.texts(ui.find "hints"):find "LT|RT")

play.pad_down "right-trigger"
play.wait(1.5)
play.pad_up "right-trigger"
equal(chart.zoom, chart.max_zoom)
pad "west"
assert(math.abs(atlas.marker.x - 690) < 20 and math.abs(atlas.marker.y - 440) < 20, "it zoomed in on the focus")

local before = chart.scroll_y
play.stick("right", 0, -1)
play.wait(0.2)
play.stick("right", 0, 0)
assert(chart.scroll_y < before - 100)

play.stick("left", 0, -1)
play.stick("left", 0, 0)
equal(atlas.region, "peak")
equal(ui.widget_at(pin("peak"):to_screen(18, 18)), pin "peak")

pad "right north"
assert(atlas.region == "ember" and atlas.here == "gate", "it is too dangerous there")
pad "down"
equal(atlas.region, "pines")
steps.rest()
pad "north"
assert(atlas.here == "pines" and not ui.data.open.atlas)
near(ui.data.skills[2].ready, 0)
