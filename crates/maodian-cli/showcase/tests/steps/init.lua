-- What the play tests share.
local steps = {}

local MOST_DRAW_CALLS = 12

function steps.equal(found, expected)
  if found ~= expected then error(("expected %s, found %s"):format(expected, found), 2) end
end

function steps.near(found, expected)
  if math.abs(found - expected) > 1.5 then error(("expected about %s, found %s"):format(expected, found), 2) end
end

function steps.pin(region)
  for index, place in ipairs(ui.data.places) do
    if place.region == region then return ui.find("pins").children[index] end
  end
end

function steps.slot(place) return ui.find("slots").children[place] end

-- The button that binds the action in a row of the controls page. `device` is "key" or "pad".
function steps.binding(row, device) return ui.find("controls/rows").children[row]:find(device) end

-- Lets windows and tooltips come to rest, and holds whatever is on the screen to the budget.
function steps.rest()
  play.wait(0.25)
  local draw_calls = play.stats().draw_calls
  if draw_calls > MOST_DRAW_CALLS then error(draw_calls .. " draw calls", 2) end
end

-- The auction house's listings come over some seconds.
function steps.await_listings()
  repeat
    local before = #ui.data.listings
    steps.rest()
  until #ui.data.listings == before
end

function steps.log_in()
  play.click "guided"
  play.click "enter"
  steps.rest()
end

-- The middle of a tab's header in a strip of equal ones.
function steps.side_tab(tabs, number)
  local rect = ui.find(tabs).rect
  return rect.x + 60, rect.y + number * 38 - 12
end

-- Presses the gamepad's buttons in turn: "down down accept".
function steps.pad(actions)
  for action in actions:gmatch "%S+" do play.pad(action) end
end

-- Goes one way with the gamepad until a widget has the focus.
function steps.pad_to(direction, target)
  local widget = type(target) == "string" and ui.find(target) or target
  for _ = 1, 12 do
    if ui.focused == widget then return end
    play.pad(direction)
  end
  error(("going %s ends on %s, not %s"):format(direction, ui.focused, widget), 2)
end

-- The text of all that is shown in a widget, between bars.
function steps.texts(widget)
  local found = {}
  for _, child in ipairs(widget.children) do
    local text = child.shown and (child.type == "Label" and child.text or steps.texts(child))
    if text and text ~= "" then table.insert(found, text) end
  end
  return table.concat(found, "|")
end

return steps
