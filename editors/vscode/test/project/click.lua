play.click("buy")
