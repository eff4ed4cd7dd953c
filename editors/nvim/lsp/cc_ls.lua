---Whether Claude Code or cc-ls reads the file at path.
---@param path string
local function is_checked(path)
  local name = vim.fs.basename(path)
  if name == '.cc-ls.yaml' or vim.endswith(name, '.agents.json') then
    return true
  end

  local user_dir = vim.env.CLAUDE_CONFIG_DIR and vim.fs.normalize(vim.env.CLAUDE_CONFIG_DIR)
  local function is_claude_dir(dir)
    return vim.fs.basename(dir) == '.claude' or dir == user_dir
  end
  if (name == 'settings.json' or name == 'settings.local.json') and is_claude_dir(vim.fs.dirname(path)) then
    return true
  end

  return vim.iter(vim.fs.parents(path)):any(function(dir)
    local owner = vim.fs.dirname(dir)
    return vim.fs.basename(dir) == 'agents'
      and (is_claude_dir(owner) or vim.uv.fs_stat(owner .. '/.claude-plugin/plugin.json') ~= nil)
  end)
end

---@type vim.lsp.Config
return {
  cmd = { 'cc-ls', 'serve' },
  filetypes = { 'markdown', 'json', 'jsonc', 'yaml' },
  root_dir = function(buffer, attach)
    if is_checked(vim.fs.normalize(vim.api.nvim_buf_get_name(buffer))) then
      attach(vim.fs.root(buffer, '.git'))
    end
  end,
}
