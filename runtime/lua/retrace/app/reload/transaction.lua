-- Swaps in new versions of scripts, prefabs and the scene: all of them, or none.
--
-- First the new files are run and checked against each other, with everything that they could
-- disturb saved. Only then are the running game's tables and objects touched.
local Swap = require("retrace.project.swap")
local authoring = require("retrace.scene.authoring")
local dispatch = require("retrace.core.objects.dispatch")
local document = require("retrace.scene.document")
local faults = require("retrace.base.faults")
local guard = require("retrace.base.guard")
local migration = require("retrace.app.reload.migration")
local modules = require("retrace.project.modules")
local patch = require("retrace.app.reload.patch")
local phase = require("retrace.core.sim.phase")
local prefabs = require("retrace.scene.prefabs")
local registry = require("retrace.core.objects.registry")
local rollback = require("retrace.base.rollback")
local second_try = require("retrace.app.reload.second_try")
local sources = require("retrace.project.sources")
local tables = require("retrace.base.tables")

---@class retrace.Staged
---@field before table<string, retrace.Module>
---@field swap? retrace.Swap if any script runs again
---@field migrations retrace.Migration[]
---@field patch? retrace.Patch

local transaction = {}

---A file that was cut off part way often still runs, but returns nothing.
---@param old retrace.Module
---@param new retrace.Module
---@return string?
local function result_problem(old, new)
  if registry.declarations[old.value] and not registry.declarations[new.value] then
    return registry.not_a_behaviour(old.file)
  elseif old.value ~= true and new.value == true then
    return old.file .. " no longer returns anything; end it with a return statement"
  end
  return nil
end

---A script that nothing has loaded is not run, but a slip in it is still worth hearing of now.
---@param changes table<string, retrace.Source>
---@return string? problem
local function compile_unused(changes)
  for file, source in pairs(changes) do
    if file:find("%.lua$") and not modules.loaded[file] then
      local _, problem = modules.compile(source)
      if problem then
        return problem
      end
    end
  end
  return nil
end

---@param affected table<string, retrace.Module>
---@return string? problem
local function run_again(affected)
  for file in next, affected do
    modules.loaded[file] = nil
  end
  for _, old in ipairs(Swap.in_loading_order(affected)) do
    local new, problem = modules.load(old.file, old.name)
    if new then
      problem = result_problem(old, new)
    end
    if problem then
      return problem
    end
  end
  return nil
end

---A class may have copied methods from a global one, whose file it never required.
---@param affected table<string, retrace.Module>
---@param swap retrace.Swap
---@return table<string, retrace.Module>
local function with_heirs(affected, swap)
  local heirs = swap:heirs_of(affected)
  if not next(heirs) then
    return affected
  end
  return with_heirs(modules.affected_by(tables.copy(affected, heirs)), swap)
end

---@param changes table<string, retrace.Source>
---@param staged retrace.Staged
---@return string? problem
local function stage_scripts(changes, staged)
  local affected = modules.affected_by(changes)
  if next(affected) then
    staged.swap = Swap.begin(staged.before)
    affected = with_heirs(affected, staged.swap)
  end
  local problem = compile_unused(changes) or run_again(affected)
  if problem then
    return problem
  end
  for _, definition in pairs(registry.definitions) do
    if affected[definition.file] then
      local old = definition.schema
      registry.adopt(definition, registry.declarations[modules.loaded[definition.file].value])
      table.insert(staged.migrations, migration.new(definition, old))
    end
  end
  return nil
end

---@param changes table<string, retrace.Source>
---@param staged retrace.Staged
---@return string? problem
local function stage_data(changes, staged)
  local is_needed = document.current and changes[document.current.file] ~= nil
  for _, each in ipairs(staged.migrations) do
    is_needed = is_needed or migration.narrows(each.old, each.definition.schema)
  end
  local edited_prefabs = {}
  for file in pairs(changes) do
    local name = file:match("^assets/prefabs/(.*)%.json$")
    if name then
      table.insert(edited_prefabs, name)
    end
  end
  if not is_needed and #edited_prefabs == 0 then
    return nil
  end
  prefabs.forget()
  for _, name in ipairs(edited_prefabs) do
    local _, problem = prefabs.get(name)
    if problem then
      return problem
    end
  end
  local prepared, problem = patch.prepare()
  staged.patch = prepared
  return problem
end

---@param staged retrace.Staged
local function swap_scripts(staged)
  local originals = assert(staged.swap):commit(modules.loaded)
  for new, old in next, originals do
    registry.declarations[old] = registry.declarations[new]
  end
  for _, definition in next, registry.definitions do
    if originals[definition.class] then
      definition.class = originals[definition.class]
      definition.metatable.__index = definition.class
    end
  end
  dispatch.reorder()
  -- Compiled code has the old functions built in.
  jit.flush()
end

---@param staged retrace.Staged
local function commit(staged)
  faults.clear()
  if staged.swap then
    swap_scripts(staged)
    migration.apply(staged.migrations)
  end
  if staged.patch then
    patch.apply(staged.patch)
  end
  second_try.run()
  migration.announce(staged.migrations)
  dispatch.settle()
end

---Runs between ticks. With no changes, it only lets a halted world go on.
---@param changes table<string, retrace.Source> by file
---@return string? problem if there is one, nothing has changed
function transaction.attempt(changes)
  local restore = rollback.save_point()
  local staged = { before = tables.copy(modules.loaded), migrations = {} }
  for file, source in next, changes do
    sources.accepted[file] = source
  end
  local reason =
    "a file's top level runs again at each reload, so it cannot change the world; use start"
  local problem = phase.locked(reason, stage_scripts, changes, staged)
    or stage_data(changes, staged)
  if problem then
    restore()
    if staged.swap then
      staged.swap:abandon()
    end
    return problem
  end
  authoring.permanently(function()
    -- What is left to go wrong, such as a full pool, halts the world like a script's error.
    local ok, fault = xpcall(commit, guard.capture, staged)
    if not ok then
      faults.report(guard.fault_of(fault, commit))
    end
  end)
  return nil
end

return transaction
