-- Decides what to do about scripts, prefabs and scenes that have changed on disk.
--
-- A file that was refused stays pending, and is tried again with each later change: renaming a
-- property takes a save of the script and a save of the scene, and neither is right alone.
local faults = require("retrace.base.faults")
local hooks = require("retrace.base.hooks")
local log = require("retrace.base.log")
local maps = require("retrace.features.tilemap.shown")
local project = require("retrace.project.project")
local sources = require("retrace.project.sources")
local tables = require("retrace.base.tables")
local timings = require("retrace.base.timings")
local transaction = require("retrace.app.reload.transaction")

local reload = {}

---@type table<string, retrace.Source>
local pending = {}

-- One save can be reported more than once within this time.
local ECHO_SECONDS = 0.5
local last_attempt = timings.now()

---Whether a change to this file is for `reload.files`, rather than for an asset's own loader.
---@param file string
---@return boolean
function reload.handles(file)
  return sources.accepted[file] ~= nil
    or file:find("^scripts/.*%.lua$") ~= nil
    or file:find("^assets/prefabs/.*%.json$") ~= nil
    or file:find("^assets/scenes/.*%.json$") ~= nil
end

---Whether there is nothing but space, and perhaps a byte order mark.
---@param text string
---@return boolean
local function is_blank(text)
  return not text:find("[^%s%z\239\187\191\254\255]")
end

---The file's new version, if it has one. Editors pass through an empty or missing file as they save.
---@param file string
---@return retrace.Source?
local function new_version(file)
  local source, accepted = sources.fetch(file), sources.accepted[file]
  if not source or is_blank(source.text) then
    return nil
  elseif accepted and project.is_stock(source.path) and not project.is_stock(accepted.path) then
    return nil
  elseif accepted and source.text == accepted.text then
    accepted.path = source.path
    return nil
  end
  return source
end

local MOST_NAMED = 10

---@param files string[]
---@return string
local function list_of(files)
  local named = table.concat(files, ", ", 1, math.min(#files, MOST_NAMED))
  return #files > MOST_NAMED and ("%s and %d more"):format(named, #files - MOST_NAMED) or named
end

---@param changes table<string, retrace.Source>
---@return string? problem
local function try(changes)
  local problem = transaction.attempt(changes)
  last_attempt = timings.now()
  if not problem then
    local accepted = tables.keys(changes)
    for _, file in ipairs(accepted) do
      pending[file] = nil
      faults.withdraw(file)
    end
    log.note("reloaded " .. list_of(accepted))
    maps.reload_users(accepted)
    hooks.emit("reloaded", accepted)
  end
  return problem
end

---Tries the pending files again without each one that a problem blames, so that the rest still go
---in together.
---@param problem string? with all of them
local function try_without_culprits(problem)
  local rest = tables.copy(pending)
  while problem do
    local culprit = problem:match("^(.-):%d+:")
    if not rest[culprit] then
      return
    end
    rest[culprit] = nil
    problem = next(rest) and try(rest)
  end
end

---Reloads these files if they have changed. Call it between ticks.
---@param changed string[] project paths
---@param readers? string[] scripts to run again as they are, since data that they read has changed
function reload.files(changed, readers)
  local has_news = false
  for _, file in ipairs(changed) do
    local before, source = pending[file], new_version(file)
    pending[file] = source
    if not source then
      faults.withdraw(file)
    elseif not before or before.text ~= source.text then
      has_news = true
    end
  end
  for _, file in ipairs(readers or {}) do
    pending[file], has_news = pending[file] or sources.accepted[file], true
  end
  local problem = has_news and try(tables.copy(pending))
  if not problem then
    return
  end
  local refused = tables.keys(pending)
  if #refused == 1 then
    faults.post(refused[1], problem)
    return
  end
  -- One broken file must not hold up the others.
  try_without_culprits(problem)
  for _, file in ipairs(tables.keys(pending)) do
    local own_problem = try({ [file] = pending[file] })
    if own_problem then
      faults.post(file, own_problem)
    end
  end
end

---Lets a halted world go on if this file has been saved just as it was: what went wrong may have
---been outside it.
---@param file string
function reload.retry_after_saving(file)
  local source, accepted = sources.fetch(file), sources.accepted[file]
  local is_unchanged = source and accepted and source.text == accepted.text
  local is_echo = timings.now() - last_attempt <= ECHO_SECONDS
  if faults.is_halted() and is_unchanged and not is_echo then
    last_attempt = timings.now()
    transaction.attempt({})
  end
end

return reload
