-- Panels are dragged about and assets are filed at random. The canvas stays usable, and undo brings every file back.
editor.write("art/note.txt", "kept")
layout("a.xml", '  <Label id="a" text="Hello {who}"/>\n')
local before = editor.text()
local function any(list) return list[math.random(#list)] end
local panels = { "hierarchy", "palette", "assets", "inspector", "problems", "timeline", "data", "languages" }
local commands = {
  "float-panel", "close-panel", "reset-panels", "show-left", "show-bottom", "assets-list", "extract-all", "invent-data",
  "open-panel", "new-folder", "import", "export-translations", "import-translations",
}
local function drag_tab()
  local tab = ui.find("tab_" .. any(panels))
  if tab then carry(tab, math.random(1440), math.random(900)) end
end
local actions = {
  drag_tab, drag_tab,
  function() editor.run(any(commands)) if math.random(2) == 1 then answer("a") end end,
  function()
    editor.run("show-assets") ui.find("assets_search").text = "note" editor.run("show-assets")
    editor.run(any { "asset-next", "asset-previous", "assets-all" }) editor.run(any { "asset-duplicate", "asset-delete" })
  end,
}
for _ = 1, 24 do
  pcall(any(actions))
  play.key("escape") play.key("escape") play.frame() editor.complaint()
  local canvas = ui.find("canvas_area").rect
  assert(ui.find("canvas_area").shown and canvas.width >= 280 and canvas.height >= 140, canvas.width .. " " .. canvas.height)
end
for _ = 1, 24 do editor.run("undo") end
same(editor.text(), before) same(editor.read("art/note.txt"), "kept") same(editor.read("art/note-2.txt"), nil)
