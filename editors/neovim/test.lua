-- Uses the language server as Neovim's user does. .ci/checks/language-server gives it the manual's set-up lines.
-- usage: nvim --clean --headless -l test.lua SETUP.lua LAYOUT.xml
local setup, layout = arg[1], arg[2]
local PATIENCE = 60000

local function expect(actual, wanted)
  assert(vim.deep_equal(actual, wanted), ("expected %s, got %s"):format(vim.inspect(wanted), vim.inspect(actual)))
end

local function ask(method, more)
  local parameters = vim.tbl_extend("force", vim.lsp.util.make_position_params(0, "utf-16"), more or {})
  local _, response = next(assert(vim.lsp.buf_request_sync(0, "textDocument/" .. method, parameters, PATIENCE)))
  return assert(response).result
end

local function put_caret_after(text)
  vim.api.nvim_win_set_cursor(0, { 2, select(2, vim.fn.getline(2):find(text, 1, true)) })
end

local function await_diagnostics(count)
  assert(vim.wait(PATIENCE, function() return #vim.diagnostic.get(0) == count end), vim.inspect(vim.diagnostic.get(0)))
end

vim.cmd("filetype on")
dofile(setup)
vim.cmd.edit(layout)
local line = '  <Label text="你好，世界 👨‍👩‍👧😀" colr="red" side="ce" id="标题"/><Label top="标题.bottom"/>'
vim.api.nvim_buf_set_lines(0, 0, -1, true, { "<Layout>", line, "</Layout>" })

await_diagnostics(2)
local fault = vim.diagnostic.get(0)[1]
expect({ fault.lnum, line:sub(fault.col + 1, fault.end_col) }, { 1, "colr" })
assert(fault.message:find("did you mean `color`", 1, true), fault.message)

put_caret_after('side="ce')
local center = vim.iter(ask("completion").items):find(function(item) return item.label == "center" end)
vim.lsp.util.apply_text_edits({ assert(center).textEdit }, vim.api.nvim_get_current_buf(), "utf-16")
await_diagnostics(1)

put_caret_after('top="')
vim.lsp.util.apply_workspace_edit(ask("rename", { newName = "title" }), "utf-16")
expect(vim.fn.getline(2), (line:gsub('"ce"', '"center"'):gsub("标题", "title")))
