## Panels

menu-panels = Panels
cmd-open-panel = Open a panel…
cmd-float-panel = Float the panel
cmd-close-panel = Close the panel
pick-panel = Choose a panel
