layout("a.xml", "")
editor.run("show-assets") twice(showing("art", "assets"))
local function both(first, second)
  click(showing(first, "assets")) play.hold("ctrl") click(showing(second, "assets")) play.hold()
  return showing(second, "assets")
end
from_menu(both("ok_pressed.png", "ok.png"), "skin_button")
has(editor.text(), 'for="Button" background="art/ok.png" slice="10"') has(editor.text(), '<When state="pressed" background="art/ok_pressed.png"')
same(editor.value("button", "background"), "art/ok.png")
play.key("ctrl+z") lacks(editor.text(), "Style")

from_menu(both("ok.png", "frame.png"), "skin_bar") has(editor.text(), '<Part name="fill" background="art/ok.png"')
from_menu(both("ok.png", "frame.png"), "skin_slider") has(editor.text(), '<Part name="thumb" size="48 48" background="art/frame.png"')
same(editor.attribute("slider", "style"), "ok2") same(#editor.problems(), 0)
