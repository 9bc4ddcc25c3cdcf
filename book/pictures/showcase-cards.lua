require("tests.steps").log_in()
play.click "open_cards"
play.wait(0.6)
local hand = ui.find("cards:hand").children
play.click(hand[2])
play.wait(0.6)
play.click(hand[1])
play.leave()
play.wait(0.1)
