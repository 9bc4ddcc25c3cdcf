require("tests.steps").log_in()
play.click(ui.find("figures").children[7]:find "body")
play.key "1"
play.leave()
play.wait(0.2)
