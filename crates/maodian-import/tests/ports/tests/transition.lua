local function left_of(id) return ui.find(id).rect.x - ui.find("effect").rect.x end
local function finishes()
  play.wait(3)
  assert(ui.find("effect") == nil and ui.find("main/g0").visible)
end

play.click("main/btn0")
assert(not ui.find("main/g0").visible and left_of("effect/n4") < 0, "it starts outside")
assert(play.sounds()[1]:find("%.wav$"))
play.wait(1)
assert(left_of("effect/n4") == 279, "it rests in the middle")
finishes()

play.click("main/btn1")
finishes()

play.click("main/btn2")
play.wait(0.75)
assert(ui.find("effect/n3").drawn_rect.width > ui.find("effect/n3").rect.width + 20, "the sign swings")
finishes()

play.click("main/btn3")
assert(ui.find("effect").drawn_rect.width > 300, "it starts enlarged")
finishes()

play.click("main/btn4")
play.wait(1.1)
assert(ui.find("effect/value").text == "11230", "the label's cue starts the count")
assert(ui.find("effect/powEffect").visible and ui.find("effect/powEffect").frame > 1)
finishes()

play.click("main/btn5")
play.wait(2)
assert(math.abs(ui.find("effect/n4").rect.y - ui.find("effect").rect.y - 346) < 5, "half way round its circle")
play.click("effect")
finishes()
