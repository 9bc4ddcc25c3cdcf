-- The places of the world map, in its units, and going between them.
local data = ui.data

data.places = {
  { region = "gate", dweller = "elder", icon = "flower", level = 1, x = 690, y = 440 },
  { region = "peak", dweller = "guardian", icon = "mountain-snow", level = 25, x = 700, y = 210 },
  { region = "ember", dweller = "fox", icon = "flame", level = 40, x = 1080, y = 310 },
  { region = "pines", dweller = "ranger", icon = "trees", level = 20, x = 1050, y = 610 },
  { region = "grove", dweller = "healer", icon = "cherry", level = 8, x = 560, y = 670 },
  { region = "lake", dweller = "moss", icon = "moon", level = 14, x = 420, y = 430 },
}

-- These show only from close by.
data.sights = {
  { kind = "shrine", x = 300, y = 390 }, { kind = "pagoda", x = 610, y = 255 }, { kind = "market", x = 810, y = 450 },
  { kind = "forge", x = 980, y = 440 }, { kind = "ferry", x = 258, y = 605 }, { kind = "hut", x = 985, y = 680 },
}

local function choose(region)
  for _, place in ipairs(data.places) do
    if place.region == region then data.atlas.region, data.atlas.place = region, place end
  end
end

ui.on("choose-region", choose)

ui.on("travel", function(region)
  choose(region)
  if region == data.atlas.here then return end
  if data.atlas.place.level > data.units[1].level then return ui.post("notice", "notice-too-far") end
  data.atlas.here, data.open.atlas = region, false
  ui.post("notice", "notice-arrived")
end)

data.atlas = { here = "gate", zoom = 0.586 }
choose "gate"
