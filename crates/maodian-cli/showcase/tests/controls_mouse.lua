local steps = require "tests.steps"
local equal, binding, data = steps.equal, steps.binding, ui.data
steps.log_in()
play.click "open_settings"
steps.rest()
play.click(steps.side_tab("pages", 3))

-- On a French keyboard, the key at W's place is Z.
play.click(binding(2, "key"))
steps.rest()
play.key "tab"
equal(ui.find("asked").text, ui.translate "controls-reserved")
play.key_down "left-ctrl"
play.key("z", "w")
play.key_up "left-ctrl"
equal(steps.texts(binding(2, "key")), "Ctrl+Z")

play.click(binding(3, "key"))
play.key "right-shift"
equal(steps.texts(binding(3, "key")), "Right Shift")

play.click(binding(4, "key"))
play.key "b"
assert(data.bindings.skill4.key == "b" and not data.bindings.bag.key and not data.open.bag, "a key does one thing")
play.click(binding(4, "key"))
play.key "escape"
assert(data.open.settings and data.bindings.skill4.key == "b")
play.click(binding(4, "key"))
play.key "numpad-1"
equal(steps.texts(binding(4, "key")), "Num 1")
play.click "done"

local skills = ui.find("skills").children
equal(steps.texts(skills[1]), "Ctrl+Z")
play.key "2"
equal(data.skills[2].ready, 0)
play.key "ctrl+w"
play.key "right-shift"
play.key "numpad-1"
assert(data.skills[2].ready > 0 and data.skills[3].ready > 0 and data.skills[4].ready > 0)
equal(data.skills[1].ready, 0)
