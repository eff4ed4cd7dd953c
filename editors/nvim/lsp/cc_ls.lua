-- A Go test holds these lists to the catalog. The server has the last word on what is checked.
local in_claude_folder = {
  'agents', 'skills', 'commands', 'rules', 'output-styles', 'agent-memory', 'agent-memory-local',
  'settings.json', 'settings.local.json', 'CLAUDE.md', 'AGENTS.md',
}
local endings = {
  '.agents.json', '.cc-ls.yaml', '.mcp.json', 'managed-settings.json', 'CLAUDE.md', 'CLAUDE.local.md', 'AGENTS.md',
}
local folders_of_json = { 'managed-settings.d' }
-- Files that may be misplaced or misnamed, so that the fix which moves them is offered.
local astray = { 'plugin.json', 'claude.md', 'claude.local.md', 'agents.md' }

local function user_folder()
  return vim.fs.normalize(vim.env.CLAUDE_CONFIG_DIR or '~/.claude')
end

---@param dir string?
---@param path string
local function holds(dir, path)
  return dir ~= nil and vim.fs.relpath(dir, path) ~= nil
end

---Whether a place holds the file at path, by name or through a link such as dotfiles managers make.
---@param place string
---@param path string
local function leads_to(place, path)
  local real = vim.uv.fs_realpath(path) or path
  if holds(place, path) or holds(vim.uv.fs_realpath(place), real) then
    return true
  end
  return vim.iter(vim.fs.dir(place, { depth = 2 })):any(function(name, type)
    return type == 'link' and holds(vim.uv.fs_realpath(place .. '/' .. name), real)
  end)
end

---Whether a file lies at most one folder down, as one does that has missed its place.
---@param folder string
---@param path string
local function is_near(folder, path)
  local parent = vim.fs.dirname(path)
  return parent == folder or vim.fs.dirname(parent) == folder
end

---Whether a file outside every Claude Code folder may be checked.
---@param path string
local function is_checked_elsewhere(path)
  local in_plugin = vim.fs.root(path, '.claude-plugin') ~= nil -- Its manifest can name any file in it.
  return in_plugin
    or vim.list_contains(folders_of_json, vim.fs.basename(vim.fs.dirname(path)))
    or vim.list_contains(astray, vim.fs.basename(path):lower())
    or vim.iter(endings):any(function(ending) return vim.endswith(path, ending) end)
end

---Returns the Claude Code folder that reads the file at path, if any.
---@param path string
local function claude_folder_of(path)
  local folders = { user_folder() }
  -- Neovim names a buffer by its real folder, so a project's link is found only from the working folder.
  for _, start in ipairs({ path, vim.fs.joinpath(vim.fs.normalize(vim.fn.getcwd()), 'any') }) do
    for dir in vim.fs.parents(start) do
      table.insert(folders, vim.fs.joinpath(dir, '.claude'))
    end
  end
  return vim.iter(folders):find(function(folder)
    local function reads(name) return leads_to(folder .. '/' .. name, path) end
    return is_near(folder, path) or vim.iter(in_claude_folder):any(reads)
  end)
end

---@type vim.lsp.Config
return {
  cmd = { 'cc-ls', 'serve' },
  filetypes = { 'markdown', 'json', 'jsonc', 'yaml' },
  root_dir = function(buffer, attach)
    local path = vim.fs.normalize(vim.api.nvim_buf_get_name(buffer))
    local folder = claude_folder_of(path)
    if folder == user_folder() then
      attach(vim.fs.root(vim.fn.getcwd(), '.git')) -- The project whose settings bear on the file.
    elseif folder then
      attach(vim.fs.root(folder, '.git') or vim.fs.dirname(folder))
    elseif is_checked_elsewhere(path) then
      attach(vim.fs.root(buffer, '.git'))
    end
  end,
}
