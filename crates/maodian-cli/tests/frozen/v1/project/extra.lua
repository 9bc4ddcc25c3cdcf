return Layout { Label { id = "lua", pos = { 60, 340 }, size = { 60, 20 }, font_size = 12, text = msg("drink") } }
