-- The editor, with the showcase's bag.
play.key("ctrl+p") answer("screens/bag.xml")
click(editor.row("bag")) play.key("f") play.wait(0.3)
click(editor.row("tidy")) editor.run("show-data")
play.leave() play.wait(0.3)
editor.picture("showcase-editor")
