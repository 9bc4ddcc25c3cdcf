editor.write("other.xml", [[<Layout><Button on-click="ui.find('a:shop').page = 'sell'"/></Layout>]])
layout("a.xml", [[
  <Panel id="shop" page="buy" pos="20 20" size="400 240">
    <Label id="title" pos="10 10" text="Buy"><When if-page="sell mend" color="gold"/></Label>
    <Button id="to_sell" pages="buy" pos="10 60" size="80 30" on-click="ui.find('shop').page = 'sell'; ui.send('sell')"/>
    <Button id="to_buy" pages="sell" pos="110 60" size="80 30"/>
  </Panel>
  <Panel id="plain" pos="460 20" size="100 100"><Label id="inner" text="In"/></Panel>
]])
local before = editor.text()
local function chip(title) return assert(showing(title, "page_sets"), title).parent end
local function choose_page(title) click(showing(title, "page_sets")) end
local function titles(set)
  local all = {}
  for i, page in ipairs(ui.data.page_bar.sets[set or 1].pages) do all[i] = page.title end
  return table.concat(all, " ")
end
local function from_page_menu(title, item) click(showing(title, "page_sets"), "right") click("do_page_" .. item) end
same(titles(), "buy sell mend")

-- A click shows a page, and edits land on it alone, even where it shared a `When`.
choose_page("sell") has(ui.data.canvas.mode, "sell") same(editor.value("shop", "page"), "sell")
click(editor.row("title")) set("color", "red") set("text", "Sell")
has(editor.text(), '<When if-page="mend" color="gold"/>') has(editor.text(), '<When if-page="sell" color="red" text="Sell"/>')
by(0, 100, editor.at("title")) same(editor.attribute("title", "pos"), "10 10") assert(editor.value("title", "pos")[2] > 100)
editor.picture("pages")
-- A widget that is only on this page needs no `When`, and a new one is only on this page.
click(editor.row("to_buy")) set("opacity", "0.5") same(editor.attribute("to_buy", "opacity"), "0.5")
carry("add_Button", editor.at("shop", 0.8, 0.8)) same(editor.attribute("button", "pages"), "sell")
click(chip("mend"):find("page_eye")) same(editor.attribute("button", "pages"), "sell mend")
click(chip("buy"):find("page_eye")) same(editor.attribute("button", "pages"), nil)
click(editor.row("to_buy")) click(chip("sell"):find("page_eye")) has(editor.complaint(), "on no page")
-- With All pages, an edit replaces what each page had.
click(editor.row("title")) click("pages_all") set("color", "blue")
same(editor.attribute("title", "color"), "blue") lacks(editor.text(), "gold") lacks(editor.text(), "red") click("pages_all")

-- Adding, reordering and renaming.
click(ui.find("page_sets"):find("page_add")) answer("sell") has(editor.complaint(), "already")
click(ui.find("page_sets"):find("page_add")) answer("gift") same(titles(), "buy sell mend gift")
has(editor.text(), "<!-- pages: buy, sell, mend, gift -->")
carry(showing("gift", "page_sets"), middle(chip("sell"))) same(titles(), "buy gift sell mend")
from_page_menu("mend", "left") same(titles(), "buy gift mend sell")
twice(showing("sell", "page_sets")) answer("two words") has(editor.complaint(), "can't name a page")
twice(showing("sell", "page_sets")) answer("trade") same(titles(), "buy gift mend trade")
same(editor.attribute("to_sell", "on-click"), "ui.find('shop').page = 'trade'; ui.send('sell')")
same(editor.attribute("to_buy", "pages"), "trade") has(editor.text(), 'if-page="trade"') has(editor.text("other.xml"), "= 'trade'")
play.key("ctrl+z") has(editor.text("other.xml"), "= 'sell'") same(titles(), "buy gift mend sell") play.key("ctrl+y")

-- The first page, and removing one.
from_page_menu("trade", "start") same(editor.attribute("shop", "page"), "trade")
from_page_menu("trade", "remove") click("answer_delete_widgets")
lacks(editor.text(), "trade") lacks(editor.text(), "to_buy") same(editor.attribute("shop", "page"), "buy") same(titles(), "buy gift mend")
pick("title") play.key("page-down") same(editor.value("shop", "page"), "gift")
click("mode_done") same(editor.value("shop", "page"), "buy")

-- Pages for a panel that has none.
click(editor.row("inner")) command("Add pages") same(editor.attribute("plain", "page"), "page1") same(titles(2), "page1 page2")
click(showing("plain", "page_sets")) click("do_parameter_remove") same(editor.attribute("plain", "page"), nil) lacks(editor.text(), "page2")
same(#editor.problems(), 0)
while ui.find("tool_undo").enabled do editor.run("undo") end
same(editor.text(), before)

-- A component's parameters.
editor.write("card.xml", '<Layout>\n  <Component name="Card" caption="Hi" is-new="false">\n    <Panel size="200 100"><Label id="name" text="{caption}"/></Panel>\n  </Component>\n</Layout>\n')
play.key("ctrl+p") answer("card.xml")
click(showing("Hi", "page_parameters")) answer("Hello") same(editor.value("name", "text"), "Hello")
click(showing("false", "page_parameters")) same(editor.attribute("Card", "is-new"), "true")
click("pages_more") click(showing("Add a parameter…", "menu_pages") or "do_parameter_add") answer("rank") same(editor.attribute("Card", "rank"), "")
click(showing("rank", "page_parameters")) click("do_parameter_remove") same(editor.attribute("Card", "rank"), nil)
click(showing("caption", "page_parameters")) click("do_parameter_remove") has(editor.complaint(), "still in use")
command("Add pages") answer("face") choose_page("page2")
click(editor.row("name")) set("rotate", "10") has(editor.text(), [[<When if="{face == 'page2'}" rotate="10"/>]])
-- A parameter's pages stay with it when it is renamed.
click(ui.find("page_sets"):find("page_add")) answer("spare")
click(showing("face", "page_sets")) click("do_parameter_rename") answer("shown")
has(editor.text(), "{shown == 'page2'}") same(titles(), "page1 page2 spare")
