-- `maodian test` plays this as a player would.
play.click("open_options")
play.click("subtitles")
play.click("done")
play.click("play")

local message = play.sent()[1]
assert(message.name == "start" and message.value.subtitles == false)
assert(ui.find("games").text == "One game played")
