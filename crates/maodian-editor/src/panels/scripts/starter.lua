-- An editor script. Once it is saved, its commands are in the Project menu and in the command palette.
editor.command {
  title = "Round the selection's corners",
  needs_selection = true,
  run = function()
    for _, element in ipairs(editor.selection()) do
      element:set("radius", 8)
    end
  end,
}
