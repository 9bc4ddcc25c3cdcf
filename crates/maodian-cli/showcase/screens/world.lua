-- Moves the figures, and places them, their plates and their marks on the map in bulk.
local SPEED, MAP_SCALE = 190, 0.11
local FIELD = { left = -520, right = 520, top = -40, bottom = 170 }
-- Numbers take turns among these places, so that a quick series can be read.
local LANES = { { x = -92, y = 34 }, { x = 92, y = 40 }, { x = 0, y = -42 } }

local figures, plates, marks = ui.find("figures").children, ui.find("plates").children, ui.find("marks").children
local spots = ui.copy(ui.data.units)
local hero, goal, last_time, lane = spots[1], nil, ui.time, 0

local function clamp(value, low, high) return math.max(low, math.min(high, value)) end

function walk_to(point)
  local stage = ui.find("stage").rect
  goal = { x = clamp(point.x - stage.x, FIELD.left, FIELD.right), y = clamp(point.y - stage.y, FIELD.top, FIELD.bottom) }
end

local function heading(step)
  local stick = ui.data.stick
  if stick.x ~= 0 or stick.y ~= 0 then goal = nil end
  if not goal then return stick.x, stick.y end
  local distance = math.sqrt((goal.x - hero.x) ^ 2 + (goal.y - hero.y) ^ 2)
  if distance <= step then return 0, 0 end
  return (goal.x - hero.x) / distance, (goal.y - hero.y) / distance
end

local function walk(seconds)
  local step = SPEED * seconds
  local x, y = heading(step)
  hero.x = clamp(hero.x + x * step, FIELD.left, FIELD.right)
  hero.y = clamp(hero.y + y * step, FIELD.top, FIELD.bottom)
  ui.data.units[1].is_walking = x ~= 0 or y ~= 0
  if x ~= 0 then ui.data.units[1].is_turned = x < 0 end
end

local function where(index)
  local spot = spots[index]
  return spot.x + math.sin(ui.time * 0.35 + index * 2) * (spot.roams or 0), spot.y
end

local function place_all()
  local feet, heads, map, depths = {}, {}, {}, {}
  for index, spot in ipairs(spots) do
    local x, y = where(index)
    feet[index * 2 - 1], feet[index * 2] = x, y
    heads[index * 2 - 1], heads[index * 2] = x, y - spot.height
    map[index * 2 - 1], map[index * 2] = x * MAP_SCALE, (y - 60) * MAP_SCALE * 2.4
    depths[index] = -y
  end
  ui.place(figures, feet, depths)
  ui.place(plates, heads, depths)
  ui.place(marks, map)
end

ui.every(0, function()
  walk(math.min(ui.time - last_time, 0.1))
  last_time = ui.time
  place_all()
end)

ui.on("affected", function(effect)
  local effects, x, y = ui.find "effects", where(effect.unit)
  local height = spots[effect.unit].height
  effects:add(ui.create("Slash", { pos = { x, y - height / 2 }, tint = effect.color }))
  if effect.amount < 0 then figures[effect.unit]:play "flinch" end
  if not ui.data.settings.shows_damage then return end
  lane = lane % 3 + 1
  effects:add(ui.create("Damage", {
    pos = { x + LANES[lane].x, y - height + LANES[lane].y },
    amount = effect.amount < 0 and -effect.amount or "+" .. effect.amount,
    is_critical = effect.is_critical,
    color = effect.amount > 0 and "#8dffb0" or effect.unit == 1 and "#ff8878" or effect.is_critical and "#ffd23c" or "white",
    drift = LANES[lane].x / 4,
  }))
end)

place_all()
