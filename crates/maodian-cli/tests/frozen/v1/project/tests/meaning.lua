local function equal(found, expected)
  if found ~= expected then error(("expected %s, found %s"):format(expected, found), 2) end
end

local function place(id)
  local rect = ui.find(id).rect
  return ("%g %g %g %g"):format(rect.x, rect.y, rect.width, rect.height)
end

equal(place "bar", "0 0 640 48")
equal(place "drink", "48 4 80 40")
equal(place "frame", "136 50 344 21.5")
equal(place "dot", "572 344 8 8")
equal(place "json", "0 340 60 20")
equal(ui.find("log").text, "Hello [i]")
equal(ui.find("names").children[2].text, "2. Bo")
equal(ui.find("volume").value, 3)

play.click "drink"
equal(ui.find("potion/count").text, "2")
equal(ui.find("json").text, "2")
ui.find("potion"):set_state("locked", true)
equal(ui.find("potion").opacity, 0.5)

play.click "account"
play.key "ctrl+a"
play.type "Ann"
play.key "enter"
equal(ui.data.account, "Ann")
equal(play.sent()[1].value, "Ann")
play.click "remember"
equal(ui.find("remember").checked, true)

ui.find("dot"):play "fade"
play.wait(0.3)
equal(ui.find("dot").opacity, 0.25)

ui.language = "de"
equal(ui.find("drink").text, "Trinken")
equal(ui.find("lua").text, "Trinken")
