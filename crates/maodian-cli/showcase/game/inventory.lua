-- The bag and what is worn. A place is a number in the bag, or a sort of gear.
local data = ui.data
local EMPTY = { count = 0 }

local function holder(place) return type(place) == "number" and data.bag or data.worn end
local function stack_at(place) return ui.copy(holder(place)[place]) end
local function is_gear(kind) return data.worn[data.items[kind].sort] ~= nil end
local function fits(stack, place) return type(place) == "number" or not stack.kind or data.items[stack.kind].sort == place end

local function find(kind)
  for place, stack in ipairs(data.bag) do
    if stack.kind == kind then return place end
  end
end

local function add_up()
  local attack, defense, used = 160, 40, 0
  for _, stack in pairs(data.worn) do
    local item = stack.kind and data.items[stack.kind] or {}
    attack, defense = attack + (item.attack or 0), defense + (item.defense or 0)
  end
  for _, stack in ipairs(data.bag) do used = used + math.min(stack.count, 1) end
  data.hero.attack, data.hero.defense, data.hero.power = attack, defense, attack * 14 + defense * 12
  data.used = used
end

local function move(from, to)
  local moved, there = stack_at(from), stack_at(to)
  if from == to or not fits(moved, to) or not fits(there, from) then return end
  if moved.kind and moved.kind == there.kind and not is_gear(moved.kind) then
    moved.count, there = moved.count + there.count, EMPTY
  end
  holder(from)[from], holder(to)[to] = there, moved
  add_up()
end

ui.on("bag-changed", add_up)
ui.on("move-item", function(way) move(way.from, way.to) end)

ui.on("use-item", function(place)
  local stack = stack_at(place)
  if not stack.kind then return end
  local item = data.items[stack.kind]
  if type(place) == "string" then return move(place, find(nil) or place) end
  if is_gear(stack.kind) then return move(place, item.sort) end
  if item.sort ~= "supply" then return ui.post("notice", "notice-unusable") end
  if item.health then ui.post("heal", item.health) end
  data.hero.spirit = math.min(data.hero.max_spirit, data.hero.spirit + (item.spirit or 0))
  data.bag[place] = stack.count > 1 and { kind = stack.kind, count = stack.count - 1 } or EMPTY
  add_up()
end)

ui.on("discard-item", function(place)
  holder(place)[place] = EMPTY
  add_up()
end)

local function receive(kind, count)
  local place = not is_gear(kind) and find(kind) or find(nil)
  if not place then return ui.post("notice", "notice-full") end
  data.bag[place] = { kind = kind, count = data.bag[place].count + count }
  add_up()
  ui.post("said", { channel = "system", message = "chat-loot", item = kind })
end

ui.on("loot", function(kind) receive(kind, 1) end)
ui.on("deliver", function(stack) receive(stack.kind, stack.count) end)

ui.on("tidy-bag", function()
  for place, stack in ipairs(ui.copy(data.bag)) do
    if stack.kind and not is_gear(stack.kind) then move(place, find(stack.kind)) end
  end
  local stacks = ui.copy(data.bag)
  local function rank(stack) return stack.kind and 5 - data.items[stack.kind].quality .. stack.kind or "9" end
  table.sort(stacks, function(a, b) return rank(a) < rank(b) end)
  data.bag = stacks
end)
