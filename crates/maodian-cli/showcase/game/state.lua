-- What the game knows, as data that the screens bind to.
local data = ui.data
local talents = require "game.talents"
local state = {}

data.qualities = { "#b9c2d0", "#6fe39a", "#62b4ff", "#c98cff", "#ffb040" }
data.medals = { "#ffd45c", "#c9d6ea", "#e39a64" }
data.sides = { self = "#ffffff", friend = "#8fd4ff", neutral = "#ffe27a", foe = "#ff9a8c" }
data.schools = { "elder", "healer", "ranger", "hero" }
data.account = { realm = "lake", is_guided = true }

data.items = {
  iron_sword = { sort = "weapon", quality = 1, attack = 48, defense = 6 },
  frost_sword = { sort = "weapon", quality = 4, attack = 126 },
  ember_sword = { sort = "weapon", quality = 5, attack = 188, defense = 20 },
  linen_robe = { sort = "body", quality = 1, defense = 30 },
  cloud_robe = { sort = "body", quality = 4, attack = 12, defense = 96 },
  straw_hat = { sort = "head", quality = 2, defense = 18 },
  moon_crown = { sort = "head", quality = 5, attack = 34, defense = 52 },
  worn_boots = { sort = "feet", quality = 1, defense = 10 },
  wind_boots = { sort = "feet", quality = 3, attack = 8, defense = 36 },
  ruby_ring = { sort = "finger", quality = 3, attack = 40 },
  jade_pendant = { sort = "neck", quality = 2, defense = 28 },
  elixir = { sort = "supply", quality = 2, health = 600 },
  dew = { sort = "supply", quality = 2, spirit = 300 },
  peach = { sort = "supply", quality = 5, health = 2000, spirit = 900 },
  scroll = { sort = "material", quality = 3 },
  amethyst = { sort = "material", quality = 4 },
  herb = { sort = "material", quality = 1 },
  coin = { sort = "material", quality = 1 },
}

local function reset_settings()
  data.settings = {
    challenge = "fair", shows_names = true, shows_damage = true, shows_stick = true, has_meter = false,
    master = 80, music = 60, effects = 75, voices = 50,
  }
end

local function unit(kind, side, level, health, height, x, y, roams)
  return {
    kind = kind, side = side, level = level, health = health, max_health = health, height = height, x = x, y = y, roams = roams,
  }
end

local function skill(kind, cost, wait, might, color, level)
  return { kind = kind, cost = cost, wait = wait, might = might, color = color, level = level or 1, ready = 0 }
end

local function stack(kind, count) return { kind = kind, count = count or kind and 1 or 0 } end

function state.start()
  local hero = unit("hero", "self", 27, 2480, 104, -70, 110)
  hero.name = data.account.name
  data.units = {
    hero,
    unit("healer", "friend", 26, 1900, 100, -250, 130, 14),
    unit("ranger", "friend", 28, 2200, 106, -190, 30, 20),
    unit("elder", "neutral", 80, 9000, 104, -340, 20),
    unit("guardian", "foe", 30, 9600, 142, 130, 90, 10),
    unit("fox", "foe", 25, 1400, 74, 290, 20, 40),
    unit("moss", "foe", 22, 700, 64, 330, 150, 34),
    unit("moss", "foe", 21, 640, 64, 460, 80, 26),
  }
  data.party, data.target = { 2, 3 }, 5
  data.hero = { spirit = 900, max_spirit = 900, experience = 0.62, gold = 12840, rank = 73205 }
  data.quest = { slain = 0, goal = 3 }
  data.skills = {
    skill("strike", 0, 0.6, 1, "#bfe4ff"),
    skill("flame", 90, 4, 2.6, "#ff8a3c"),
    skill("frost", 120, 7, 3.2, "#7fdcff"),
    skill("thunder", 200, 12, 5, "#c09aff"),
    skill("lotus", 150, 9, -3, "#7dffb0"),
    skill("ward", 60, 20, -1.5, "#ffd980"),
    skill("moon", 300, 75, 12, "#c8ccff", 28),
  }
  data.worn = {
    weapon = stack "iron_sword", body = stack "linen_robe", head = stack "straw_hat", feet = stack "worn_boots",
    finger = stack(), neck = stack "jade_pendant",
  }
  local bag = {
    stack "frost_sword", stack "cloud_robe", stack "wind_boots", stack "ruby_ring", stack("elixir", 12), stack("dew", 8),
    stack("peach", 2), stack("scroll", 3), stack("amethyst", 5), stack("herb", 34), stack(), stack "moon_crown",
    stack(), stack("herb", 7), stack("coin", 60),
  }
  for place = #bag + 1, 30 do bag[place] = stack() end
  data.bag = bag
  data.open = { atlas = false, auction = false, bag = false, talents = false, ranking = false, settings = false, gallery = false }
  data.chat, data.stick, data.lesson = { channel = "all" }, { x = 0, y = 0 }, "greet"
  talents.start()
  ui.post "bag-changed"
end

ui.on("reset-settings", reset_settings)
reset_settings()
ui.remember "settings"

return state
