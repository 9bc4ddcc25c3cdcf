-- The project is what `maodian import` makes of the one in `behaviour.rs`.
play.key("ctrl+p") answer("Shop/Window.xml")
local before = editor.text()
local function choose_page(title) click(showing(title, "page_sets")) end
local function titles(set)
  local all = {}
  for i, page in ipairs(ui.data.page_bar.sets[set].pages) do all[i] = page.title end
  return table.concat(all, " ")
end
local function x_of(id) return editor.value(id, "pos")[1] end
-- The controllers keep their order and all their pages, also those that nothing tests.
same(titles(1), "0 1 2 3") same(titles(2), "buy sell mend")

-- A gliding gear is shown at its end, and an edit changes one of the pages that shared it.
choose_page("1") same(x_of("box"), 100) same(editor.value("note", "visible"), true)
click(editor.row("box")) set("pos", "150") same(x_of("box"), 150)
choose_page("2") same(x_of("box"), 100) same(editor.value("note", "visible"), false)
choose_page("0") same(x_of("box"), 10)
editor.picture("editor-pages")

-- The display gear, by the eyes.
click(editor.row("note")) click(showing("3", "page_sets").parent:find("page_eye"))
same(editor.attribute("note", "visible"), "{c1 == 1 or c1 == 3}")
click(showing("mend", "page_sets").parent:find("page_eye"))
same(editor.attribute("note", "visible"), "{(c1 == 1 or c1 == 3) and (tab == 'buy' or tab == 'sell')}")

-- An instance's title is a parameter, which no `When` can set.
choose_page("mend") click(editor.row("go")) set("title", "Mend it")
same(editor.value("go", "title"), "Mend it")
choose_page("sell") same(editor.value("go", "title"), "Sell") choose_page("buy") same(editor.value("go", "title"), "Buy")

-- A numbered page keeps its number, and a named one is renamed in handlers and in other files' instances.
twice(showing("1", "page_sets")) answer("Open") same(titles(1), "0 Open 2 3") has(editor.text(), "pages of c1: 0, 1 Open, 2, 3")
twice(showing("sell", "page_sets")) answer("trade") lacks(editor.text(), "'sell'")
has(editor.attribute("go", "on-click"), "tab = 'trade'") has(editor.text("Shop/Main.xml"), 'tab="trade"')

-- The importer's own handler reads as an action.
click(editor.row("go")) editor.run("show-actions")
same(ui.data.actions.events[1].actions[1].title, "Go to a page")
click(showing("tab  ›  trade", "actions")) answer("Open") same(editor.attribute("go", "on-click"), "self.instance.c1 = 1")
play.key("ctrl+z")

click(showing("trade", "page_sets"), "right") click("do_page_remove") lacks(editor.text(), "trade") lacks(editor.text(), "'Sell'")
has(editor.text("Shop/Main.xml"), 'tab="buy"')
click(showing("Open", "page_sets"), "right") click("do_page_remove") lacks(editor.text(), "c1 == 1") same(titles(1), "0 2 3")
same(#editor.problems(), 0)
while ui.find("tool_undo").enabled do editor.run("undo") end
same(editor.text(), before)
