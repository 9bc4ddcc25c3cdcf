-- The auction house's server: it lists what is for sale, and sells it. Sorting and searching are the screen's own.
local data = ui.data
local LISTINGS = data.listing_count or 50000
-- Making all at once would hold the game up for half a second.
local LISTINGS_IN_A_FRAME = 160
local SELLERS = 12 * 13
local SHELVES = { weapon = "weapon", head = "armor", body = "armor", feet = "armor", finger = "jewel", neck = "jewel" }

local sold, sending = {}, nil

-- Numbers from 0 to below `count`, which are the same in every run.
local function dice()
  local seed = 20240915
  return function(count)
    seed = seed * 48271 % 2147483647
    return seed % count
  end
end

-- What listings of each kind have in common, in the player's language.
local function wares()
  local found = {}
  for kind, item in pairs(data.items) do
    table.insert(found, {
      kind = kind, name = ui.translate("item-name", { kind = kind }), quality = item.quality,
      shelf = SHELVES[item.sort] or item.sort, is_gear = SHELVES[item.sort] ~= nil,
    })
  end
  table.sort(found, function(a, b) return a.kind < b.kind end)
  return found
end

-- Gives a function that makes the listing with an id, for each id in turn.
local function listing_maker()
  local roll, kinds, sellers = dice(), wares(), {}
  for number = 1, SELLERS do sellers[number] = ui.translate("any-name", { family = number % 12, given = number % 13 }) end
  return function(id)
    local ware = kinds[roll(#kinds) + 1]
    local level, count = ware.quality * 8 - roll(8), ware.is_gear and 1 or roll(20) + 1
    local each = ware.quality ^ 3 * (ware.is_gear and 90 or 4) + level * 2
    return {
      id = id, kind = ware.kind, name = ware.name, shelf = ware.shelf, quality = ware.quality, level = level, count = count,
      seller = sellers[roll(SELLERS) + 1], hours = roll(48) + 1, price = math.floor(each * count * (700 + roll(900)) / 1000),
    }
  end
end

local function send_listings()
  if sending then sending:cancel() end
  local make, sent = listing_maker(), 0
  data.listings = {}
  sending = ui.every(0, function()
    local listings = data.listings
    for id = sent + 1, math.min(sent + LISTINGS_IN_A_FRAME, LISTINGS) do
      local listing = make(id)
      if not sold[id] then listings[#listings + 1] = listing end
      sent = id
    end
    if sent == LISTINGS then sending:cancel() end
  end)
end

-- The listings are in the order of their ids.
local function place_of(id)
  local low, high = 1, #data.listings
  while low < high do
    local middle = (low + high) // 2
    if data.listings[middle].id < id then low = middle + 1 else high = middle end
  end
  return data.listings[low].id == id and low or nil
end

local function has_room()
  for _, stack in ipairs(data.bag) do
    if stack.count == 0 then return true end
  end
end

-- The listings hold names, so that they can be searched and sorted. They are sent again for another language.
ui.watch("open.auction and language()", function(language)
  if language and language ~= data.listings_language then
    data.listings_language = language
    send_listings()
  end
end)

ui.on("buy", function(id)
  local place = place_of(id)
  if not place then return end
  local listing = ui.copy(data.listings[place])
  if listing.price > data.hero.gold then return ui.post("notice", "notice-poor") end
  if not has_room() then return ui.post("notice", "notice-full") end
  data.hero.gold, sold[id] = data.hero.gold - listing.price, true
  table.remove(data.listings, place)
  ui.post("deliver", { kind = listing.kind, count = listing.count })
  ui.post("notice", "notice-bought")
end)
