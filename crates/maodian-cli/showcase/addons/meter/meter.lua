-- Adds up the hero's damage by skill. Here `ui.data` is only the add-on's own branch.
local data = ui.data

function reset()
  data.sources, data.total = {}, 0
end

local function source_of(blow)
  for _, source in ipairs(data.sources) do
    if source.kind == blow.kind then return source end
  end
  table.insert(data.sources, { kind = blow.kind, color = blow.color, amount = 0 })
  return data.sources[#data.sources]
end

ui.on("damage-dealt", function(blow)
  local source = source_of(blow)
  source.amount = source.amount + blow.amount
  data.total = data.total + blow.amount
  table.sort(data.sources, function(a, b) return a.amount > b.amount end)
end)

reset()
