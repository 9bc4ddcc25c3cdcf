-- Skills, foes that hit back, and the quest.
local data = ui.data
local HERO, ELDER, REVIVAL_SECONDS = 1, 4, 6
local FIERCENESS = { gentle = 0.4, fair = 1, fierce = 2.5 }
local LOOT = { guardian = "ember_sword", fox = "amethyst", moss = "herb" }

local blows = 0

local function affect(index, amount, color, is_critical)
  local unit = data.units[index]
  unit.health = math.max(index == HERO and 1 or 0, math.min(unit.max_health, unit.health + amount))
  ui.post("affected", { unit = index, amount = amount, color = color, is_critical = is_critical })
end

local function living_foe()
  local function is_one(unit) return unit and unit.side == "foe" and unit.health > 0 end
  if data.target and is_one(data.units[data.target]) then return data.target end
  for index, unit in ipairs(data.units) do
    if is_one(unit) then return index end
  end
end

local function gain_experience(share)
  data.hero.experience = data.hero.experience + share
  if data.hero.experience < 1 then return end
  data.hero.experience, data.units[HERO].level = data.hero.experience - 1, data.units[HERO].level + 1
  ui.post("notice", "notice-level")
end

local function defeat(index)
  data.quest.slain = math.min(data.quest.goal, data.quest.slain + 1)
  gain_experience(0.15)
  ui.post("loot", LOOT[data.units[index].kind])
  ui.after(REVIVAL_SECONDS, function() data.units[index].health = data.units[index].max_health end)
end

local function strike(index, skill)
  blows = blows + 1
  local is_critical = blows % 3 == 0
  data.target = index
  local damage = math.floor(data.hero.attack * skill.might * (is_critical and 2 or 1)) + blows * 7 % 23
  affect(index, -damage, skill.color, is_critical)
  ui.post("damage-dealt", { kind = skill.kind, color = skill.color, amount = damage })
  if data.units[index].health == 0 then return defeat(index) end
  local revenge = data.units[index].level * 600 * FIERCENESS[data.settings.challenge] / (100 + data.hero.defense)
  ui.after(0.5, function() affect(HERO, -math.floor(revenge), "#ff6a5a") end)
end

ui.on("cast", function(number)
  local skill, foe = data.skills[number], living_foe()
  if skill.ready > ui.time then return end
  if skill.level > data.units[HERO].level then return ui.post("notice", "notice-locked") end
  if skill.cost > data.hero.spirit then return ui.post("notice", "notice-spirit") end
  if skill.might > 0 and not foe then return ui.post("notice", "notice-no-foe") end
  skill.ready, data.hero.spirit = ui.time + skill.wait, data.hero.spirit - skill.cost
  ui.sound(skill.kind)
  if skill.might > 0 then strike(foe, skill) else affect(HERO, math.floor(data.hero.attack * -skill.might), skill.color) end
end)

ui.on("heal", function(amount) affect(HERO, amount, "#7dffb0") end)

local function choose(index)
  data.target = index
  if index ~= ELDER or data.quest.slain < data.quest.goal then return end
  data.quest.slain, data.hero.gold = 0, data.hero.gold + 500
  ui.post("notice", "notice-reward")
  ui.post("loot", "peach")
end

ui.on("choose", choose)
ui.on("follow-quest", function() choose(data.quest.slain < data.quest.goal and living_foe() or ELDER) end)

ui.every(1, function()
  if not data.hero then return end
  local hero = data.units[HERO]
  hero.health = math.min(hero.max_health, hero.health + 12)
  data.hero.spirit = math.min(data.hero.max_spirit, data.hero.spirit + 18)
end)
