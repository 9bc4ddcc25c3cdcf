-- The layout binds to ui.data, so a change here shows there.
ui.data.games = 0
ui.data.settings = { volume = 80, subtitles = true }

function start_game()
  ui.data.games = ui.data.games + 1
  -- The game receives this message. `maodian run` prints it.
  ui.send("start", ui.data.settings)
end
