play.click("main/bagBtn")
play.wait(0.5)
local window, list, dots = ui.find("bag"), ui.find("bag/list"), ui.find("bag/n25")
assert(ui.find("bag/frame/title").text == "Bag")
assert(list.count == 45 and list.scroll_max_x == 2 * list.rect.width, "45 slots fill three pages")

play.click(list:row(7))
assert(ui.find("bag/n13").text == "Slot 7")
assert(ui.find("bag/n11").src:find("r4.png"))

-- The dots and the list follow each other through the controller `page`.
local rect = list.rect
play.drag(rect.x + 450, rect.y + 150, rect.x + 50, rect.y + 150)
play.wait(1)
assert(list.scroll_x == rect.width and window.page_state == 1 and dots.selected == 2)
assert(dots:row(2).page == "down" and dots:row(1).page == "up")
window.page_state = 2
play.wait(1)
assert(list.scroll_x == 2 * rect.width and dots.selected == 3)

local before, bar = window.rect.x, ui.find("bag/frame/dragArea").rect
play.drag(bar.x + 50, bar.y + 20, bar.x + 150, bar.y + 20)
assert(window.rect.x > before + 80, "the window follows its title bar")
play.click("bag/frame/closeButton")
assert(not window.alive)
