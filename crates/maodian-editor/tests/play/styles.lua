layout("a.xml", [[
  <Button id="a" pos="40 40" size="100 40" text="A" background="#a33"><When state="hover" background="#c55"/></Button>
  <Slider id="s" pos="40 140"/>
]])
pick("a") editor.run("show-styles") click("new_style") answer("red")
has(editor.text(), '<Style name="red" for="Button" background="#a33">') same(editor.attribute("a", "style"), "red")
same(editor.attribute("a", "background"), nil)

-- A click on a sample edits its style in that state.
play.key("escape") click(editor.sample(1, 3)) same(selected(), "Style") has(ui.data.canvas.mode, "pressed")
set("background", "#611") has(editor.text(), '<When state="pressed" background="#611"/>')
editor.picture("styles")
click(editor.sample(2, 1)) set("font-size", "22") has(editor.text(), '<Style for="Button" font-size="22"/>')
same(editor.value("a", "font-size"), 22)

click(editor.row("s")) command("Skin a part") answer("thumb") set("background", "gold")
has(editor.text(), '<Part name="thumb" background="gold"/>')

click("edit_theme") same(editor.path(), "theme.xml") same(selected(), "Palette")
set("text", "#ff0000") has(editor.text("maodian.toml"), 'theme = "theme.xml"')
play.key("ctrl+p") answer("a.xml") same(editor.value("a", "color"), "#ff0000")
