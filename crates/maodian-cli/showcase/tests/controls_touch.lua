local steps = require "tests.steps"
local equal, binding, data = steps.equal, steps.binding, ui.data
steps.log_in()
equal(steps.texts(ui.find "attack"), "1")
play.tap "open_settings"
steps.rest()
equal(steps.texts(ui.find "attack"), "")
play.tap(steps.side_tab("pages", 3))

play.tap(binding(1, "pad"))
play.tap "stop_listening"
equal(data.bindings.skill1.pad, "west")

play.swipe(binding(5, "key"), 0, -220)
play.wait(1.5)
assert(not data.listening, "a swipe over a button only scrolls")
play.tap(binding(#data.actions, "key"))
steps.rest()
play.tap "unbind"
equal(steps.texts(binding(#data.actions, "key")), ui.translate "controls-none")
play.tap "reset"
equal(steps.texts(binding(#data.actions, "key")), "O")
