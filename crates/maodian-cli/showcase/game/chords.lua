-- Names a key event with its modifiers: one name to store, and one to show.
local chords = {}

local MODIFIERS = { "ctrl", "alt", "shift", "meta" }

function chords.is_modifier(key) return key == "ctrl" or key == "alt" or key == "shift" or key == "meta" end

local function joined(event, name)
  local parts = {}
  for _, modifier in ipairs(MODIFIERS) do
    if event[modifier] and modifier ~= event.key then table.insert(parts, modifier) end
  end
  table.insert(parts, name)
  return table.concat(parts, "+")
end

-- By the key's place, such as "ctrl+w".
function chords.id(event) return joined(event, event.code or event.key) end

-- By what is printed on the player's own key, such as "Ctrl+Z" or "Num 1".
function chords.label(event)
  local name = event.code or event.key
  if #name == 1 and event.key ~= "unknown" then
    name = event.key
  else
    name = name:gsub("^numpad", "num"):gsub("%-", " ")
  end
  return (joined(event, name):gsub("%f[%a]%l", string.upper))
end

return chords
