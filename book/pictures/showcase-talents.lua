require("tests.steps").log_in()
play.click "open_talents"
play.wait(0.4)
play.click "talent_spark"
play.click "learn"
play.leave()
play.wait(0.3)
