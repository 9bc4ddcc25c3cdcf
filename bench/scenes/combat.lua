-- Sets the showcase to a fight that never ends: five blows a second, each with its slash, numbers, bars and cooldown.
require("tests.steps").log_in()

local data, blows = ui.data, 0

ui.every(0.2, function()
  blows = blows + 1
  local skill = blows % 5 + 1
  data.skills[skill].ready, data.hero.spirit = 0, data.hero.max_spirit
  for _, unit in ipairs(data.units) do
    if unit.health < unit.max_health / 2 then unit.health = unit.max_health end
  end
  ui.post("cast", skill)
end)

play.wait(3)
