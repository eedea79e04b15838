-- Types a bug into an unsaved buffer, takes the quick fix, and prints the buffer.
vim.lsp.config("gopls", { cmd = { arg[1] }, filetypes = { "go" }, root_markers = { "go.work", "go.mod" } })
vim.lsp.enable("gopls")
vim.cmd("filetype on")
vim.cmd.edit(arg[2])

local function await(what, holds)
  assert(vim.wait(240000, holds, 50), "timed out waiting for " .. what)
end

local function finding()
  return vim.iter(vim.diagnostic.get(0)):find(function(d) return d.source == "reconcilelint_warning" end)
end

await("gopls", function() return #vim.lsp.get_clients({ bufnr = 0 }) > 0 end)
vim.cmd([[%s/client.MergeFrom(base)/client.MergeFromWithOptions(base, client.MergeFromWithOptimisticLock{})/]])
await("the diagnostic", function() return finding() ~= nil end)
vim.api.nvim_win_set_cursor(0, { finding().lnum + 1, finding().col })
local typed = vim.b.changedtick
vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title:lower():find("retry the pass") ~= nil end })
await("the quick fix", function() return vim.b.changedtick > typed end)
await("the diagnostic to clear", function() return #vim.diagnostic.get(0) == 0 end)
io.write(table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), "\n"))
