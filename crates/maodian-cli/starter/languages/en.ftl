title = My Game
play = Play
options = Options
volume = Volume
subtitles = Subtitles
language = Language
done = Done
games-played = { $games ->
    [0] Your adventure awaits
    [one] One game played
   *[other] { $games } games played
}
