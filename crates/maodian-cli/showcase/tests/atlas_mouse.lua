local steps = require "tests.steps"
local equal, near, pin, atlas = steps.equal, steps.near, steps.pin, ui.data.atlas
steps.log_in()
play.click "map"
steps.rest()
local chart, land = ui.find "chart", ui.find "land"

-- This point is inside the boxes of two regions, and the outline of one.
play.click(land:to_screen(470, 340))
equal(atlas.region, "lake")
play.click(land:to_screen(1280, 160))
equal(atlas.region, "lake")
play.click(pin "ember")
assert(atlas.region == "ember" and not ui.find("travel").enabled)

local x, y = land:to_screen(600, 620)
play.move(x, y)
play.wheel(0, -5)
steps.rest()
assert(atlas.zoom > 1.4 and ui.find("sights").opacity == 1)
near(land:to_local(x, y), 600)
near(pin("grove").drawn_rect.width, 36)

play.drag(x, y, x + 80, y - 40)
near(land:to_local(x + 80, y - 40), 600)
equal(atlas.region, "ember")

play.click(x + 80, y - 40, "right")
near(atlas.marker.x, 600)
near(atlas.marker.y, 620)

play.click(pin "grove")
for _ = 1, 3 do play.click "zoom_out" end
equal(chart.zoom, chart.min_zoom)
play.click "travel"
assert(atlas.here == "grove" and not ui.data.open.atlas)
equal(ui.find("zone").text, "Peach Grove")

play.key "m"
steps.rest()
play.key "tab"
play.key "+"
assert(chart.zoom > chart.min_zoom and steps.texts(ui.find "hints"):find "Esc")
