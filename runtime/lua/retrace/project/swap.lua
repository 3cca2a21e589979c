-- Moves freshly loaded modules into the tables that the running game already holds.
local tables = require("retrace.base.tables")

local swap = {}

---@class retrace.Redirection
---@field originals table<table, table> the table that the game holds, by the one that replaces it
---@field chunks table<string, true> the chunk names of the files that were just run
---@field seen table<any, true>
---@field queue any[]

---The value to keep in place of this one. Anything new is queued to be looked into.
---@param walk retrace.Redirection
---@param value any
---@return any
local function redirected(walk, value)
  local kind = type(value)
  if kind ~= "table" and kind ~= "function" then
    return value
  elseif not walk.seen[value] then
    walk.seen[value] = true
    walk.queue[#walk.queue + 1] = value
  end
  return walk.originals[value] or value
end

---@param walk retrace.Redirection
---@param closure function
local function redirect_upvalues(walk, closure)
  local info = debug.getinfo(closure, "Su")
  if not walk.chunks[info.source] then
    return
  end
  for at = 1, info.nups do
    local _, value = debug.getupvalue(closure, at)
    debug.setupvalue(closure, at, redirected(walk, value))
  end
end

---@param walk retrace.Redirection
---@param holder table
local function redirect_contents(walk, holder)
  for key, value in next, holder do
    rawset(holder, key, redirected(walk, value))
  end
  debug.setmetatable(holder, redirected(walk, debug.getmetatable(holder)))
end

---The new code refers to its own new tables (`local M = {}`), and must refer to the old ones, so
---that there is only one of each.
---@param fresh retrace.Module[] everything that has just been run
---@param originals table<table, table>
---@param settled any[] values that cannot lead to anything new
local function redirect(fresh, originals, settled)
  local walk = { originals = originals, chunks = {}, seen = {}, queue = {} }
  for _, value in ipairs(settled) do
    walk.seen[value] = true
  end
  for _, module in ipairs(fresh) do
    walk.chunks["@" .. module.file] = true
    redirected(walk, module.value)
  end
  while walk.queue[1] do
    local value = table.remove(walk.queue)
    if type(value) == "function" then
      redirect_upvalues(walk, value)
    else
      redirect_contents(walk, value)
    end
  end
end

---The tables that were there before the reload: the globals, libraries and the old modules.
---@param before table<string, retrace.Module>
---@return any[]
local function settled_values(before)
  local settled = { _G }
  for _, library in next, package.loaded do
    table.insert(settled, library)
  end
  for _, old in next, before do
    if type(old.value) == "table" then
      table.insert(settled, old.value)
    end
  end
  return settled
end

---Gives each module that was loaded before its old table back, holding the new contents.
---@param loaded table<string, retrace.Module> now
---@param before table<string, retrace.Module>
---@return table<table, table> originals the old tables, by the new ones
function swap.modules(loaded, before)
  local settled = settled_values(before)
  local fresh, originals = {}, {}
  for file, module in pairs(loaded) do
    if module ~= before[file] then
      table.insert(fresh, module)
    end
    local new, old = module.value, before[file] and before[file].value
    if type(new) == "table" and type(old) == "table" and not tables.index_of(settled, new) then
      originals[new] = originals[new] or old
    end
  end
  redirect(fresh, originals, settled)
  for new, old in next, originals do
    tables.refill(old, new)
    debug.setmetatable(old, debug.getmetatable(new))
  end
  for _, module in ipairs(fresh) do
    module.value = originals[module.value] or module.value
  end
  return originals
end

return swap
