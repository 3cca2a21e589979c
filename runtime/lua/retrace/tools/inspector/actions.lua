-- What the inspector's buttons and keys do.
local camera = require("retrace.features.display.camera")
local clock = require("retrace.core.sim.clock")
local hooks = require("retrace.base.hooks")
local log = require("retrace.base.log")
local loop = require("retrace.app.loop")
local retrace = require("retrace.app.retrace")
local saving = require("retrace.tools.editing.saving")
local session = require("retrace.core.session")
local state = require("retrace.tools.inspector.state")
local structure = require("retrace.tools.editing.structure")
local undo = require("retrace.tools.editing.undo")
local unsaved = require("retrace.scene.unsaved")

local actions = {}

local MOST_LINES = 4
local pending, pending_revision = {}, -1

---The unsaved changes.
---@return retrace.Change[]
function actions.pending()
  if pending_revision ~= unsaved.revision then
    pending, pending_revision = saving.pending(), unsaved.revision
  end
  return pending
end

---The first few lines of a list, as one text.
---@param lines string[]
---@return string
function actions.summary(lines)
  local text = table.concat(lines, "\n", 1, math.min(#lines, MOST_LINES))
  return #lines > MOST_LINES and ("%s\nand %d more"):format(text, #lines - MOST_LINES) or text
end

---The names of the unsaved changes.
---@return string
function actions.pending_summary()
  local names = {}
  for at, change in ipairs(actions.pending()) do
    names[at] = at <= MOST_LINES and unsaved.describe(change) or ""
  end
  return actions.summary(names)
end

---@return boolean all_saved
function actions.save()
  local report = saving.save()
  for _, line in ipairs(report.saved) do
    log.note(line)
  end
  for _, line in ipairs(report.refused) do
    log.error(line)
  end
  return not report.refused[1]
end

function actions.toggle_open()
  state.is_open = not state.is_open
end

function actions.toggle_hold()
  session.is_held = not session.is_held
end

---@param target integer
function actions.seek(target)
  session.is_held = true
  retrace.seek(target)
end

function actions.step_back()
  actions.seek(clock.tick - 1)
end

function actions.step()
  session.is_held = true
  if clock.tick < select(2, retrace.range()) then
    retrace.seek(clock.tick + 1)
  else
    loop.step()
  end
end

function actions.cancel_retrace()
  retrace.cancel()
  session.is_held = true
end

function actions.undo()
  local label = undo.back()
  state.say(label and "Undid " .. label or "Nothing to undo")
end

function actions.redo()
  local label = undo.forward()
  state.say(label and "Redid " .. label or "Nothing to redo")
end

local function select_new(object, problem)
  if object then
    state.select(object)
  end
  return object, problem
end

---Adds an object in the middle of the view.
---@param prefab string?
function actions.add(prefab)
  local x, y = camera.centre()
  local raw = { prefab = prefab, position = { math.floor(x), math.floor(y) } }
  if not prefab then
    raw.components = { shape = { size = { 64, 64 } } }
  end
  return select_new(structure.add(raw))
end

function actions.duplicate()
  local object = state.selected()
  if object then
    return select_new(structure.duplicate(object))
  end
end

function actions.delete()
  local object = state.selected()
  if object then
    state.say(("Deleted %s. Ctrl+Z brings it back."):format(object.name or "the object"))
    structure.delete(object)
  end
end

-- A save from a terminal is shown too.
hooks.on("saved", function(report)
  local lines = report.refused[1] and report.refused or report.saved
  state.say(lines[1] and actions.summary(lines) or "Nothing to save", report.refused[1] ~= nil)
end)

return actions
