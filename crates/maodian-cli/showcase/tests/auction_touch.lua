-- A phone with a notch.
local steps = require "tests.steps"
local equal, data = steps.equal, ui.data
steps.log_in()
play.resize(2532, 1170)
play.safe_area(141, 0, 141, 63)

play.tap "open_auction"
steps.await_listings()
local listings, window, safe = ui.find "listings", ui.find("auction").rect, ui.safe_area
assert(window.x >= safe.x and window.y >= safe.y and window.y + window.height <= safe.y + safe.height)
play.tap(ui.find("auction_shelves"):row(5))
play.tap "by_level"
assert(listings.count < 10000 and steps.texts(listings:cell(1, "name")):find "^Immortal Peach")

local title = ui.find("by_level").rect.y
play.swipe("listings", 0, -200)
play.wait(2)
assert(listings.first_visible > 5 and data.market.selected == nil, "a swipe scrolls, and chooses nothing")
equal(ui.find("by_level").rect.y, title)

play.drag("by_price", "by_level", 1)
equal(data.market.order, "name price level seller hours")
play.tap "by_price"
play.tap(listings:cell(2, "seller"))
local offer, gold = ui.copy(data.market.offer), data.hero.gold
play.tap "buy"
steps.rest()
play.tap "refuse"
steps.rest()
equal(data.hero.gold, gold)
play.tap "buy"
steps.rest()
play.tap "pay"
equal(data.hero.gold, gold - offer.price)
equal(data.bag[5].count + data.bag[6].count, 20 + offer.count)
