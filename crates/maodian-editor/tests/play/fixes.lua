-- A refusal's button applies its fix, and goes away with it.
editor.write("broken.xml", "<Layout><Label></Layout>")
play.key("ctrl+p") answer("broken.xml")
carry("add_Label", editor.point(300, 200)) has(editor.complaint(), "Problems")
editor.picture("fix")
click("notice_fix") assert(ui.find("source").shown) same(ui.find("notice_box").visible, false)
