-- Which key and which gamepad button does what. Keys are bound by place, so they stay put in every keyboard layout.
local data = ui.data

-- An action opens the window of its name, or casts a skill.
local DEFAULTS = {
  { name = "skill1", skill = 1, key = "1", pad = "west" },
  { name = "skill2", skill = 2, key = "2", pad = "north" },
  { name = "skill3", skill = 3, key = "3", pad = "right-shoulder" },
  { name = "skill4", skill = 4, key = "4", pad = "left-shoulder" },
  { name = "skill5", skill = 5, key = "5", pad = "right-stick" },
  { name = "skill6", skill = 6, key = "6" },
  { name = "skill7", skill = 7, key = "7" },
  { name = "bag", icon = "backpack", key = "b", pad = "left-stick" },
  { name = "talents", icon = "network", key = "t" },
  { name = "atlas", icon = "map", key = "m", pad = "select" },
  { name = "auction", icon = "gavel", key = "h" },
  { name = "ranking", icon = "trophy", key = "r" },
  { name = "gallery", icon = "shapes", key = "g" },
  { name = "settings", icon = "settings", key = "o", pad = "start" },
}

data.actions = DEFAULTS
data.pad_buttons = {
  south = { label = "A", color = "#6fe39a" }, east = { label = "B", color = "#ff8a7a" },
  west = { label = "X", color = "#62b4ff" }, north = { label = "Y", color = "#ffd45c" },
  ["left-shoulder"] = { label = "LB" }, ["right-shoulder"] = { label = "RB" },
  ["left-trigger"] = { label = "LT" }, ["right-trigger"] = { label = "RT" },
  ["left-stick"] = { label = "LS" }, ["right-stick"] = { label = "RS" },
  select = { label = "View" }, start = { label = "Menu" }, home = { label = "Home" },
}

local function reset()
  local bindings = {}
  for _, action in ipairs(DEFAULTS) do
    bindings[action.name] = { key = action.key, label = action.key:upper(), pad = action.pad or false }
  end
  data.bindings = bindings
end

-- `device` is "key" or "pad". A control does one thing, so the action that had it loses it.
ui.on("bind", function(wanted)
  for name, binding in pairs(data.bindings) do
    local is_wanted = name == wanted.action
    if is_wanted or wanted.control and binding[wanted.device] == wanted.control then
      binding[wanted.device] = is_wanted and wanted.control or false
      if wanted.device == "key" then binding.label = is_wanted and wanted.label or "" end
    end
  end
end)

ui.on("reset-settings", reset)
reset()
ui.remember "bindings"
