-- Drives the server with Neovim's own client, on the open Mailer.java, and saves the result.
local function check()
  local id = vim.lsp.start_client({ name = "logwright", cmd = { vim.env.LOGWRIGHT, "lsp" } })
  vim.lsp.buf_attach_client(0, id)
  local function await(what, condition)
    assert(vim.wait(60000, condition, 10), "no " .. what)
  end
  local function ask(method, params)
    local answer = vim.lsp.buf_request_sync(0, method, params, 60000)[id]
    return assert(answer.result, vim.inspect(answer))
  end
  local function is_hinted(line)
    return #vim.diagnostic.get(0, { lnum = line - 1 }) > 0
  end

  await("hint", function() return is_hinted(11) end)
  vim.api.nvim_win_set_cursor(0, { 11, 0 })
  local params = vim.lsp.util.make_range_params()
  params.context = { diagnostics = {} }
  local action = ask("textDocument/codeAction", params)[1]
  assert(action.kind == "quickfix")
  vim.lsp.util.apply_workspace_edit(action.edit, "utf-16")
  await("end of the hint", function() return not is_hinted(11) end)

  -- After characters of two and four bytes, in the middle of a line.
  local column = vim.fn.getline(15):find("transport") - 1
  vim.api.nvim_buf_set_text(0, 14, column, 14, column, { "log. " })
  vim.api.nvim_win_set_cursor(0, { 15, column + 4 })
  local item = ask("textDocument/completion", vim.lsp.util.make_position_params()).items[1]
  vim.lsp.util.apply_text_edits({ item.textEdit }, vim.api.nvim_get_current_buf(), "utf-16")
  assert(vim.fn.getline(15) == '    String mark = "é😀"; ' .. item.label .. " transport.run();", vim.fn.getline(15))

  vim.cmd("silent write")
  vim.lsp.stop_client(id)
  await("exit", function() return vim.lsp.client_is_stopped(id) end)
end

local is_well, problem = pcall(check)
if not is_well then
  io.stderr:write(problem, "\n")
end
vim.cmd(is_well and "quitall!" or "cquit")
