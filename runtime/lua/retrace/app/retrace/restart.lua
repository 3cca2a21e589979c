-- Starts the running scene again, from what it began with.
--
-- Scripts are put back as they were then. Those that have been edited since are run again, and in the
-- game's first scene all of them are, with fresh globals: just as a new process would.
local capture_origin = require("retrace.app.replay.origin")
local effects = require("retrace.core.sim.effects")
local faults = require("retrace.base.faults")
local heap = require("retrace.core.heap")
local log = require("retrace.base.log")
local modules = require("retrace.project.modules")
local random = require("retrace.core.sim.random")
local registry = require("retrace.core.objects.registry")
local scenes = require("retrace.app.scenes")
local shared = require("retrace.core.sim.shared")
local sources = require("retrace.project.sources")
local tables = require("retrace.base.tables")
local tape = require("retrace.app.replay.tape")
local traceback = require("retrace.base.traceback")
local transaction = require("retrace.app.reload.transaction")

---@param origin retrace.Origin
---@return table<string, retrace.Source> by file, the scripts whose top levels must run again
local function outdated_scripts(origin)
  local edited, all = {}, {}
  for file, module in pairs(origin.modules) do
    all[file] = sources.accepted[file]
    edited[file] = modules.loaded[file] ~= module and all[file] or nil
  end
  -- A coroutine that a top level made cannot be put back, but can be made anew. `--verify` wants
  -- to see whether top levels do the same again.
  if origin.is_first and (next(edited) or origin.image.coroutine or effects.is_verifying) then
    return all
  end
  return edited
end

---@param origin retrace.Origin
---@param outdated table<string, retrace.Source>
local function run_again(origin, outdated)
  local loading_stream = tables.copy(random.loading)
  if origin.is_first then
    tables.refill(_G, modules.first_globals or _G)
    random.restart_loading()
  end
  local problem = transaction.attempt(outdated)
  tables.refill(random.loading, loading_stream)
  if problem then
    faults.report({ message = problem })
  end
end

---Only in the first scene does running scripts again make a coroutine as it was.
---@param origin retrace.Origin
local function warn_of_coroutine(origin)
  local thread = not origin.is_first and origin.image.coroutine
  if thread then
    local frame = traceback.frames(thread, nil)[1]
    local place = frame and (", now at %s:%d,"):format(frame.file, frame.line) or ""
    local message = "a coroutine%s is older than this scene and cannot be put back, so the past may "
      .. "play differently. Make it in `start`, or keep its progress in `rt.shared`"
    log.warn(message:format(place))
  end
end

return function()
  local origin = assert(tape.origin)
  local outdated = outdated_scripts(origin)
  warn_of_coroutine(origin)
  faults.clear()
  scenes.unload(false)
  tape.go_to_start()
  heap.restore(origin.image)
  registry.follow_modules()
  shared.reset_unchanged(origin.shared)
  if next(outdated) then
    run_again(origin, outdated)
    tape.origin = capture_origin(origin.scene, origin.is_first)
  end
  scenes.start(origin.scene)
end
