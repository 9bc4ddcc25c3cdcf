local steps = require "tests.steps"
local equal, pad, binding, data = steps.equal, steps.pad, steps.binding, ui.data
steps.log_in()
pad "start"
steps.rest()
equal(steps.texts(ui.find "attack"), "X")
pad "next next"
equal(ui.find("pages").value, "controls")
pad "right right"
steps.pad_to("up", binding(1, "pad"))

pad "accept"
steps.rest()
play.stick("left", 0, 1)
play.stick("left", 0, 0)
pad "down"
assert(data.listening.is_refused)
pad "right-trigger"
equal(data.bindings.skill1.pad, "right-trigger")
equal(ui.focused, binding(1, "pad"))

pad "down accept right-shoulder"
assert(data.bindings.skill2.pad == "right-shoulder" and not data.bindings.skill3.pad)
equal(ui.find("pages").value, "controls")
pad "accept back"
assert(data.open.settings and data.bindings.skill2.pad == "right-shoulder")
pad "accept accept"
equal(data.bindings.skill2.pad, false)

play.stick("right", 0, 1)
play.wait(0.5)
play.stick("right", 0, 0)
equal(ui.find("controls/view").scroll_y, ui.find("controls/view").scroll_max_y)

pad "back"
equal(steps.texts(ui.find "attack"), "RT")
pad "right-trigger"
assert(data.skills[1].ready > ui.time)
