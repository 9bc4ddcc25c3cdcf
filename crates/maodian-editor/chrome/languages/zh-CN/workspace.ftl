## Panels

menu-panels = 面板
cmd-open-panel = 打开面板…
cmd-float-panel = 浮动面板
cmd-close-panel = 关闭面板
pick-panel = 选择面板
