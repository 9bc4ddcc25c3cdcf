local steps = require "tests.steps"
local equal, data = steps.equal, ui.data
steps.log_in()

play.click "open_ranking"
steps.rest()
local ranks, widgets = ui.find "ranks", play.stats().widgets
play.click "find_me"
steps.rest()
assert(steps.texts(ranks:row(73205)):find("73,205|" .. data.units[1].name, 1, true))
assert(play.stats().widgets < widgets + 40, "only the rows in view exist")
play.move "ranks"
play.wheel(0, 100000)
equal(ranks.last_visible, 100000)
play.key "escape"

play.click "open_settings"
steps.rest()
play.click "names"
assert(not ui.find("plates").shown)
play.click "fierce"
equal(data.settings.challenge, "fierce")
play.click(steps.side_tab("pages", 2))
play.click "master/slider"
equal(data.settings.master, 50)
play.click "reset"
equal(ui.find("master/slider").value, 80)
play.click "done"

play.click "open_gallery"
steps.rest()
play.click "sample_slider"
equal(data.gallery.amount, 50)
for _, theme in ipairs { "light", "dark", "own_theme" } do
  play.click(theme)
  ui.find("shelves"):focus()
  for _, shelf in ipairs { "text", "lists", "motion", "controls" } do
    play.key "ctrl+tab"
    equal(ui.find("shelves").value, shelf)
    steps.rest()
  end
end
equal(ui.theme, "theme.xml")
play.click "game_menu"
play.click "to_bag"
assert(data.open.bag and not data.open.gallery)

play.key "o"
steps.rest()
play.click "log_out"
assert(ui.find "login" and not ui.find "hud")
