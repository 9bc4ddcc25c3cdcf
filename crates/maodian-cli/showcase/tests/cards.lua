local steps = require "tests.steps"
local equal = steps.equal
steps.log_in()

local function card(place) return ui.find("cards:hand").children[place] end
local function shown()
  local kinds = {}
  for _, item in ipairs(ui.data.cards.hand) do table.insert(kinds, item.is_shown and item.kind or "?") end
  return table.concat(kinds, " ")
end

play.click "open_cards"
play.wait(0.3)
equal(shown(), "? ? ?")
assert(play.stats().group_bytes > 0)
play.click(card(2))
play.tap(card(3))
play.wait(1)
equal(shown(), "? fox healer")
steps.pad_to("left", card(1))
play.pad "accept"
equal(shown(), "moss fox healer")

play.click "deal_again"
equal(shown(), "? ? ?")
play.key "escape"
steps.rest()
equal(ui.find "cards:hand", nil)
equal(play.stats().group_bytes, 0)
