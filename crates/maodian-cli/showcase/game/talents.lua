-- The talent tree's rules. A talent can be learnt once any that leads to it has a rank.
local data = ui.data
local talents = {}

local POINTS = 14
local FIRE, ICE, LIFE, STORM, GOLD = "#ff9a4c", "#7fdcff", "#7dffb0", "#c9a2ff", "#ffd980"
local ASPECTS = { "might", "speed", "spirit", "healing", "guard" }
local BASE, FULL = 3, 15

local TREE = {
  strike = { most = 1, color = GOLD, after = {}, gives = { might = 1, speed = 1 } },
  edge = { most = 3, color = FIRE, after = { "strike" }, gives = { might = 1 } },
  calm = { most = 3, color = ICE, after = { "strike" }, gives = { spirit = 1 } },
  vigor = { most = 3, color = LIFE, after = { "strike" }, gives = { guard = 1 } },
  flame = { most = 3, color = FIRE, after = { "edge" }, gives = { might = 2, speed = 1 } },
  frost = { most = 3, color = ICE, after = { "calm" }, gives = { spirit = 2, guard = 1 } },
  lotus = { most = 3, color = LIFE, after = { "vigor" }, gives = { healing = 3 } },
  spark = { most = 2, color = STORM, after = { "flame", "frost" }, gives = { speed = 2 } },
  spring = { most = 2, color = GOLD, after = { "frost", "lotus" }, gives = { healing = 1, spirit = 1 } },
  thunder = { most = 2, color = STORM, after = { "spark" }, gives = { might = 1, speed = 2 } },
  ward = { most = 2, color = GOLD, after = { "spring" }, gives = { guard = 3 } },
  moon = { most = 1, color = "#dfe4ff", after = { "thunder", "ward" }, gives = { might = 2, spirit = 2, speed = 1 } },
}

local function is_open(name)
  for _, earlier in ipairs(TREE[name].after) do
    if data.talents.nodes[earlier].rank > 0 then return true end
  end
  return #TREE[name].after == 0
end

local function can_learn(name)
  return is_open(name) and data.talents.points > 0 and data.talents.nodes[name].rank < TREE[name].most
end

-- Works out all that follows from the ranks.
local function refresh()
  local aspects = {}
  for at, aspect in ipairs(ASPECTS) do
    local value = BASE
    for name, talent in pairs(TREE) do value = value + data.talents.nodes[name].rank * (talent.gives[aspect] or 0) end
    aspects[at] = { name = aspect, value = value, share = math.min(value / FULL, 1) }
  end
  data.talents.aspects = aspects
  for name, node in pairs(data.talents.nodes) do
    node.is_open = is_open(name)
    node.can_learn = can_learn(name)
  end
end

local function reset(ranks)
  local nodes, points = {}, POINTS
  for name, talent in pairs(TREE) do
    local gives = {}
    for _, aspect in ipairs(ASPECTS) do
      if talent.gives[aspect] then table.insert(gives, { name = aspect, value = talent.gives[aspect] }) end
    end
    nodes[name] = { rank = ranks[name] or 0, most = talent.most, color = talent.color, gives = gives }
    points = points - nodes[name].rank
  end
  data.talents.nodes = nodes
  data.talents.points = points
  refresh()
end

function talents.start()
  data.talents = { chosen = "flame" }
  reset { strike = 1, edge = 2, calm = 1, flame = 1, frost = 2 }
end

ui.on("learn", function(name)
  if not can_learn(name) then return end
  data.talents.nodes[name].rank = data.talents.nodes[name].rank + 1
  data.talents.points = data.talents.points - 1
  refresh()
  ui.post("learnt", name)
end)

ui.on("forget-talents", function() reset { strike = 1 } end)

return talents
