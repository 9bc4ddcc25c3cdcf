layout("a.xml", [[
  <Palette gold="#fc0"/>
  <Style name="big" font-size="20"><When state="hover" color="red"/></Style>
  <Style name="small" font-size="10"/>
  <Button id="a" pos="40 40" size="100 40"><When state="hover" opacity="0.5"/><When state="pressed" opacity="0.2"/></Button>
  <Label pos="40 100" text="Old"/>
]])
local function rows()
  local names = {}
  for _, row in ipairs(ui.data.outline) do names[#names + 1] = row.name end
  return table.concat(names, " ")
end
same(rows(), "a Label Styles")
click(showing("2", "outline").parent) same(rows(), "a When When Label Styles")
click(showing("Styles", "outline")) same(rows(), "a When When Label Styles Palette big small") same(selected(), "")
editor.picture("folding")
click(showing("2", "outline").parent) click(showing("Styles", "outline")) same(rows(), "a Label Styles")
click("outline_search") play.type("sma") same(rows(), "small")
click(showing("small", "outline")) click("outline_search") play.key("ctrl+a") play.key("backspace") play.frame()
same(rows(), "a Label Styles Palette big small")

-- A row follows its widget's text.
twice(editor.at("Label")) answer("New") same(ui.data.outline[2].detail, "New")
