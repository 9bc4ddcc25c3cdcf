local function visit(name, check)
  play.click("main/btn_" .. name)
  play.wait(0.5)
  local demo = ui.find("demo")
  assert(demo.shown and demo.rect.x == 0 and not ui.find("main/btns").shown, name .. " slides in")
  if check then check(function(id) return demo:find(id) end, demo) end
  play.click("main/btn_Back")
  play.wait(0.5)
  assert(not demo.shown and ui.find("main/btns").rect.x == 86)
end

for _, name in ipairs { "Image", "Graph", "Loader", "Label", "Component" } do visit(name) end

visit("Button", function(find, demo)
  play.click(find("n4"))
  assert(find("n4").checked)
  play.click(find("n19"))
  play.click(find("n19"))
  assert(demo.RadioGroup == 1 and find("n19").checked and not find("n18").checked)
  play.click(find("n25"))
  assert(find("n31").shown and not find("n29").shown and find("n19").checked, "the tabs are another group")
  play.click(find("n16"))
  assert(find("n16/title").text == "Off")
end)

visit("MovieClip", function(_, demo)
  local clip = demo.children[2]
  local frame = clip.frame
  play.wait(0.2)
  assert(clip.type == "Clip" and clip.frame ~= frame)
end)

visit("List", function(find)
  local list = find("n0")
  play.click(list:row(2))
  assert(list.selected == 2 and list:row(2):find("title").text == "1")
  play.drag(list:row(4), list:row(1))
  assert(list.scroll_y > 100)
end)

visit("Slider", function(find)
  local slider, grip = find("n3"), find("n3/grip").rect
  local x, y = grip.x + 5, grip.y + grip.height / 2
  play.drag(x, y, x + find("n3/bar_track").rect.width / 4, y)
  assert(math.abs(slider.value - 75) < 1 and find("n3/grip").rect.x > grip.x + 90)
  assert(find("n3/title").text == math.floor(slider.value) .. "%")
  local upright = find("n2/grip").rect
  play.drag(upright.x + 5, upright.y + 5, upright.x + 5, upright.y + 30)
  assert(math.abs(find("n2").value - 75) < 1, "a vertical slider grows downwards")
end)

visit("ComboBox", function(find)
  local combo = find("n1")
  assert(find("n1/title").text == "Item 1")
  play.click(combo)
  play.click(combo.rect.x + 20, combo.rect.y + combo.rect.height + 19 * 2.5)
  assert(combo.index == 3 and find("n1/title").text == "Item 3")
end)

visit("ProgressBar", function(find)
  local width = find("n1/bar").rect.width
  play.wait(1)
  assert(find("n1/bar").rect.width > width)
end)

visit("Clip_Scroll", function(find)
  play.move(find("n18"))
  play.wheel(0, 1)
  play.wait(0.5)
  assert(find("n18").scroll_y > 0)
end)

visit("Controller", function(find)
  play.click(find("n11"))
  play.wait(0.1)
  assert(find("n3").rect.width > 100 and find("n3").rect.width < 196, "a tweened gear glides")
  play.wait(0.5)
  assert(find("n3").rect.width == 196 and find("n8").shown and not find("n10").playing)
end)

visit("Relation", function(find)
  play.click(find("n5"))
  play.wait(0.5)
  assert(find("n2").rect.x == 472 and find("n7").rect.width == 188 and find("n9").rect.width == 280)
end)

visit("Text", function(find)
  play.click(find("n22"))
  play.type("青莲")
  play.click(find("n25"))
  assert(find("n24").text == "青莲")
end)

visit("Grid", function(find) assert(find("list1"):row(3):find("t1").text == "Linux") end)

visit("Depth", function(find)
  local count = #find("n22").children
  play.click(find("btn1"))
  assert(#find("n22").children == count + 1)
end)

visit("Drag_Drop", function(find)
  play.drag(find("b"), find("c"))
  assert(find("c/icon").src == find("b/icon").src)
end)

visit("Popup", function(find)
  play.click(find("n0"))
  play.click(ui.find("menu").children[2])
  assert(play.sent()[1].value == "Item 2")
end)

visit("Window", function(find)
  for button, id in pairs { n0 = "window_a", n1 = "window_b" } do
    play.click(find(button))
    play.click(id .. "/frame/closeButton")
    assert(ui.find(id) == nil)
  end
end)
