local steps = require "tests.steps"
local equal, data = steps.equal, ui.data
steps.log_in()

play.click "open_auction"
steps.await_listings()
local listings, widgets = ui.find "listings", play.stats().widgets
local function listing_at(index) return steps.texts(listings:cell(index, "name")) .. "|" .. steps.texts(listings:cell(index, "price")) end
equal(ui.find("found").text, "50,000 listings")
play.move "listings"
play.wheel(0, 100000)
equal(listings.last_visible, 50000)
assert(play.stats().widgets < widgets + 40, "only the rows in view exist")

play.click "by_price"
play.click "auction_search"
play.type "EMBER"
steps.rest()
equal(listings.first_visible, 1)
assert(listings.count < 5000 and listing_at(1):find "^Emberfang")

local cheapest, second, found, gold = listing_at(1), listing_at(2), listings.count, data.hero.gold
play.click(listings:cell(1, "seller"))
local price = data.market.offer.price
for _, listing in ipairs(ui.copy(data.listings)) do assert(listing.kind ~= "ember_sword" or listing.price >= price) end
play.click "buy"
steps.rest()
play.click "pay"
equal(play.stats().items_sorted + play.stats().items_filtered, 0)
equal(data.hero.gold, gold - price)
equal(data.bag[11].kind, "ember_sword")
equal(listings.count, found - 1)
assert(listing_at(1) == second and second ~= cheapest and not ui.find("buy").enabled)

play.click "by_price"
play.double_click(listings:cell(1, "seller"))
assert(data.market.descending and not ui.find("purchase").shown, "the dearest can't be afforded")

local seller = ui.find("by_seller").rect
play.drag(seller.x + seller.width, seller.y + 10, seller.x + seller.width + 200, seller.y + 10)
equal(ui.find("by_seller").rect.width, seller.width + 200)
assert(listings.scroll_max_x > 0)
play.drag("by_seller", "by_name")
equal(data.market.order, "name seller level hours price")

play.click(ui.find("auction_shelves"):row(3))
assert(listings.count == 0 and ui.find("none_found").shown)
