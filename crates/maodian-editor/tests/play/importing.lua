-- The parts that tests/it/import.rs runs, each from the start page.
local function import(path)
  click("start_import") answer(sources .. path)
  play.key("enter") play.frame() play.frame() play.frame()
end

function photoshop()
  editor.picture("start")
  click("start_import") answer(sources) answer("hud.psd")
  has(ui.find("question_field").text, "hud-ui")
  play.key("enter") play.frame() play.frame() play.frame()
  has(ui.find("importer_counts").text, "approximated")
  same(ui.data.importer.notes[1].place, "hud.psd") has(ui.data.importer.notes[1].what, "CMYK")
  editor.picture("import-report")
  ui.language = "zh-CN" play.frame()
  has(ui.find("importer_title").text, "已导入")
  editor.picture("import-report-zh")
  play.key("enter") play.frame()
  same(editor.path(), "main.xml") same(rect("Background"), "0 0 4 4")
end

function fairygui()
  import("old") same(ui.data.importer.stage, "done")
  has(ui.data.importer.notes[1].place, "assets/Bag/Window.xml:2")
  click("importer_open") same(ui.data.project, "old-ui")
end

function refusals()
  click("start_import") answer(sources .. "maodian.toml") has(editor.complaint(), "not a FairyGUI project")
  import("bad.psd") has(ui.find("importer_fault").text, "not a Photoshop file")
  same(ui.data.importer.stage, "failed")
  play.key("escape") play.frame()
  import("hud.psd") has(ui.find("importer_fault").text, "main.xml")
  editor.picture("import-blocked")
  play.key("enter") play.frame()
  same(ui.find("importer").visible, false)
end

function overwriting()
  editor.drop_file(sources .. "hud.psd") play.frame()
  play.key("enter") play.frame() play.frame() play.frame()
  click("importer_overwrite") play.frame() play.frame()
  same(ui.data.importer.stage, "done")
end
