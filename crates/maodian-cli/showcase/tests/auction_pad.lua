local steps = require "tests.steps"
local equal, pad, pad_to, data = steps.equal, steps.pad, steps.pad_to, ui.data
steps.log_in()

pad "down"
pad_to("up", "open_settings")
pad_to("left", "open_auction")
pad "accept"
steps.await_listings()
local listings = ui.find "listings"
equal(ui.focused, listings)
for _ = 1, 15 do pad "down" end
assert(listings.first_visible > 1, "the table scrolls to rows that didn't exist")

pad_to("left", "auction_shelves")
pad "down"
equal(data.market.shelf, "weapon")
pad_to("right", listings)
pad_to("up", "by_name")
pad_to("right", "by_price")
pad "accept previous"
equal(data.market.sort_by, "price")
equal(data.market.order, "name level seller price hours")

pad "down down"
local offer, gold, found = ui.copy(data.market.offer), data.hero.gold, listings.count
equal(offer.kind, "iron_sword")
pad "accept"
steps.rest()
equal(ui.focused, ui.find "pay")
pad "accept"
steps.rest()
equal(data.hero.gold, gold - offer.price)
equal(listings.count, found - 1)
equal(ui.focused, listings)
pad "back"
assert(not data.open.auction)
