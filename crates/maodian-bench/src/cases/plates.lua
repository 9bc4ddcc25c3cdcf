-- The same motion as the Rust case's: each coordinate is a base plus a wave with its own phase.
local plates, bars, bases, phases, wave, places = ui.find("world").children, {}, {}, {}, {}, {}
for i, plate in ipairs(plates) do
  local index = i - 1
  bars[i] = plate.children[1]
  bases[i * 2 - 1], phases[i * 2 - 1] = index * 131 % 1600, index % 400
  bases[i * 2], phases[i * 2] = index * 71 % 840, index * 3 % 400
end
for step = 0, 799 do wave[step + 1] = 200 - math.abs(step % 400 - 200) end

local function fill_in(coordinates, starts, offsets, heights, step)
  for i = 1, #starts do coordinates[i] = starts[i] + heights[step + offsets[i]] end
end

ui.on("frame", function(frame)
  fill_in(places, bases, phases, wave, frame % 400 + 1)
  ui.place(plates, places)
  for nth = 0, 49 do
    local index = (frame * 50 + nth) % #plates
    bars[index + 1].fill = (10 + (index * 7 + frame * 13) % 90) / 100
  end
end)
