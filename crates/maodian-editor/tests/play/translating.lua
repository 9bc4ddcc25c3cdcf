layout("a.xml", [[
  <Label id="title" text="Shop" tooltip=" [beta]"/>
  <Label id="gold" pos="0 30" text="Gold: {thousands(bag.gold or 1200)} for {who}"/>
  <Button pos="0 60" text="Buy it now, please"/><Button pos="200 60" text="Shop"/>
  <Label pos="0 120" text="{hp}/100"/><Edit pos="0 150" text="typed" placeholder="名字"/>
  <Dropdown pos="0 200"><Option text="Easy"/></Dropdown>
]])
local before = editor.text()
editor.write(".editor/sample.json", '{ "who": "you" }') play.wait(1.1)
editor.run("show-languages") click("export_translations") has(editor.complaint(), "no messages") click("notice_fix")
same(editor.text("languages/en.ftl"), [[
a-title = Shop
a-title-tooltip = {" "}[beta]
a-gold = Gold: { $gold } for { $who }
a-buy-it-now = Buy it now, please
a-edit-placeholder = 名字
a-easy = Easy
]])
same(editor.value("gold", "text"), "Gold: 1,200 for you") same(editor.value("title", "tooltip"), " [beta]")
has(editor.text(), '<Button pos="200 60" text="@a-title"/>') has(editor.text(), 'text="typed"') has(editor.text(), 'value="Easy"')
play.key("ctrl+z") play.frame() same(editor.text(), before)
click("extract_all") click("add_language") answer("de")

click("export_translations") answer("CSV") answer("game/texts")
has(editor.read("texts.csv"), "key,note,en,de\r\na-title,,Shop,\r\n")
click("export_translations") answer("Excel") play.key("enter") play.frame()
click("export_translations") answer("PO file") answer("de.po") has(editor.read("de.po"), 'msgctxt "a-gold"')
click("export_translations") answer("PO file") answer("de.po") click("answer_replace")

editor.write("texts.csv", "key;en;de;fr\r\na-title;Store;Laden;Boutique\r\na-gold;;Gold: { $gold;\r\n")
click("import_translations") answer("game/texts.csv") editor.picture("import-translations")
same(ui.data.effects.rows[1].name, "de") same(ui.data.effects.rows[3].place, "texts.csv:3")
click("answer_import")
same(editor.text("languages/de.ftl"), "a-title = Laden\n") same(editor.text("languages/fr.ftl"), "a-title = Boutique\n")
has(editor.text("languages/en.ftl"), "a-title = Shop") editor.picture("translated")
play.key("ctrl+z") play.frame() same(editor.text("languages/de.ftl"), "") same(editor.text("languages/fr.ftl"), nil)
click("import_translations") answer("texts.csv") click("answer_import_source")
same(editor.value("title", "text"), "Store")
click("import_translations") answer("game.xlsx") has(ui.data.effects.summary, "No translation")
play.key("escape") play.frame()
