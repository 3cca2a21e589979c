-- Files that have changed together. One save is reloaded at once, but a `git checkout` or a copy of
-- the whole project is waited for, so that the game never sees half of it.
local files = require("retrace.base.files")
local paths = require("retrace.base.paths")
local project = require("retrace.project.project")

---@class retrace.ChangeBatch
---@field files string[] project paths, each once
---@field private has table<string, true>
---@field private began number
---@field private last_grew number
---@field private git_lock string?
local Batch = {}
Batch.__index = Batch

-- An editor touches a few names in one save. More than this is a tool at work, which may pause.
local MOST_IN_A_SAVE = 6
local PAUSE_SECONDS = 0.25

-- A lock may also have been left by a crash, or be held while a commit message is written.
local LOCKED_PAUSE_SECONDS = 3

-- Something that makes new files without end must not put reloads off for ever.
local LONGEST_WAIT_SECONDS = 15

---The file that git holds while it changes the working tree, if the project is in a repository.
---@return string?
local function find_git_lock()
  local folder, below = project.root, nil
  while folder ~= below do
    local git = folder .. "/.git"
    if files.kind(git) == "folder" then
      return git .. "/index.lock"
    elseif files.kind(git) == "file" then -- a worktree or a submodule
      local target = (files.read_text(git) or ""):match("^gitdir: ([^\r\n]+)")
      return target and paths.absolute(target, folder) .. "/index.lock"
    end
    folder, below = paths.folder_of(folder), folder
  end
  return nil
end

---@param now number in seconds
---@return retrace.ChangeBatch
function Batch.new(now)
  local batch = { files = {}, has = {}, began = now, last_grew = now, git_lock = find_git_lock() }
  return setmetatable(batch, Batch)
end

---@param file string
---@param now number
function Batch:add(file, now)
  if not self.has[file] then
    table.insert(self.files, file)
    self.has[file], self.last_grew = true, now
  end
end

---@param now number
---@param is_more_coming boolean
---@return boolean
function Batch:is_complete(now, is_more_coming)
  if files.kind(project.root) ~= "folder" then
    self.began, self.last_grew = now, now -- it is being replaced
    return false
  elseif now - self.began > LONGEST_WAIT_SECONDS then
    return true
  end
  local pause = #self.files > MOST_IN_A_SAVE and PAUSE_SECONDS or 0
  if self.git_lock and files.kind(self.git_lock) then
    pause = LOCKED_PAUSE_SECONDS
  end
  return not is_more_coming and now - self.last_grew >= pause
end

return Batch
