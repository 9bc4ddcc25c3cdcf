-- Shows the editor's features on shop.xml.
local function picture(name) play.leave() play.wait(0.2) editor.picture("editor-" .. name) end
local function undo() play.key("ctrl+z") play.frame() end

play.key("ctrl+1")
local left, top = editor.point(0, 0)
local canvas = ui.find("canvas").rect
play.move("canvas") play.touchpad(left - canvas.x - 60, top - canvas.y - 40)

click(editor.row("crown")) picture("anchors")

click(editor.row("elixir")) play.key("f2") play.frame() play.type("potion") picture("rename")
play.key("escape") play.frame()

command("Edit the tooltip") picture("tooltip")

click(editor.row("buy")) editor.run("show-actions") picture("actions")
click("tab_inspector")

click(editor.row("title")) click(showing("sell", "page_sets")) picture("pages")
click("mode_done")

click(editor.row("crown")) find_property("effects")
click("expand_effects") answer("glow") click("expand_effects") answer("saturation") picture("effects")
undo() undo() find_property("")

editor.run("select-none") play.key("p")
click(editor.point(670, 90)) by(0, 30, editor.point(725, 200)) by(-30, 0, editor.point(670, 255)) by(0, -30, editor.point(615, 200))
picture("pen")
play.key("escape") play.frame() play.key("delete") play.frame()

editor.run("show-timeline")
local x, y = editor.lane(4, 0.7)
drag(x, y, editor.lane(5, 0.1)) click(editor.lane(0, 0.4)) picture("keys")
click("mode_done") editor.run("select-none")

command("Extract all text") command("Add a language") answer("de")
editor.write("texts.csv", "key,en,de\r\nmain-title,Shop,Laden\r\nmain-buy,Buy,Kaufen\r\nmain-tip,Restores 400 health,Heilt 400 Lebenspunkte\r\n")
click("import_translations") answer("shop/texts.csv") picture("translations")
play.key("escape") play.frame()

editor.run("show-assets") play.wait(5)
x, y = middle("tab_assets")
local inspector = ui.find("area_right").rect
play.down(x, y) play.move(x, y - 40) play.move(inspector.x + inspector.width / 2, inspector.y + inspector.height * 0.9) play.frame()
editor.picture("editor-docking")
