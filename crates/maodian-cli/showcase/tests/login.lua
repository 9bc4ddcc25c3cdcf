local steps = require "tests.steps"
local equal = steps.equal

play.click "chinese"
equal(ui.find("enter").text, "进入游戏")

play.click "name"
play.key "ctrl+a"
play.key "backspace"
play.click "enter"
assert(ui.find("card"):timeline("refuse").playing and not ui.find "hud", "a name is needed")
play.wait(0.3)

play.click "name"
play.preedit "yun xi"
assert(play.ime_rect(), "the input method knows where the caret is")
equal(ui.data.account.name, "")
play.commit "云溪"
play.click "password"
play.type "secret"
play.click "realm"
play.key "down"
play.key "enter"
equal(ui.data.account.realm, "peak")
steps.rest()

play.click "password"
play.key "enter"
equal(ui.data.units[1].name, "云溪")
assert(ui.find "hud" and not ui.find "login")
