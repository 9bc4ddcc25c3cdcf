title = 我的游戏
play = 开始游戏
options = 选项
volume = 音量
subtitles = 字幕
language = 语言
done = 完成
games-played = { $games ->
    [0] 冒险即将开始
   *[other] 已玩 { $games } 局
}
