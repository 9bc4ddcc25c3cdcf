local plates, bars, xs, ys, wave, places = ui.find("world").children, {}, {}, {}, {}, {}
for i, plate in ipairs(plates) do
  bars[i], xs[i], ys[i] = plate.children[1], (i - 1) * 131 % 1600, (i - 1) * 71 % 840
end
for step = 0, 399 do wave[step + 1] = 200 - math.abs(step - 200) end

ui.on("frame", function(frame)
  for i = 1, #plates do
    places[i * 2 - 1] = xs[i] + wave[(frame + i - 1) % 400 + 1]
    places[i * 2] = ys[i] + wave[(frame + i * 3 - 3) % 400 + 1]
  end
  ui.place(plates, places)
  for nth = 0, 49 do
    local index = (frame * 50 + nth) % #plates
    bars[index + 1].fill = (10 + (index * 7 + frame * 13) % 90) / 100
  end
end)
