-- Shows the component with the most widgets in an import of FairyGUI's Unity examples, and keeps its lists scrolling.
show { file = "Basics/Demo_List.xml", component = "Demo_List" }

local lists = {}
for _, child in ipairs(ui.find("shown").children) do
  if child.type == "List" then lists[#lists + 1] = child end
end
assert(#lists > 0)

ui.every(0, function()
  local share = (1 + math.sin(ui.time * 2)) / 2
  for _, list in ipairs(lists) do list:scroll_to(list.scroll_max_x * share, list.scroll_max_y * share) end
end)

play.wait(1)
