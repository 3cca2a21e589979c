-- What the inspector's buttons and keys do.
local callbacks = require("retrace.core.objects.callbacks")
local camera = require("retrace.features.display.camera")
local clock = require("retrace.core.sim.clock")
local dialog = require("retrace.tools.inspector.dialog")
local document = require("retrace.scene.document")
local hooks = require("retrace.base.hooks")
local log = require("retrace.base.log")
local loop = require("retrace.app.loop")
local retrace = require("retrace.app.retrace")
local saving = require("retrace.tools.editing.saving")
local session = require("retrace.core.session")
local state = require("retrace.tools.inspector.state")
local store = require("retrace.core.store")
local structure = require("retrace.tools.editing.structure")
local undo = require("retrace.tools.editing.undo")
local unsaved = require("retrace.scene.unsaved")
local values = require("retrace.tools.editing.values")
local writing = require("retrace.tools.editing.writing")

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
local function summary(lines)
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
  return summary(names)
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
  local label, problem = undo.back()
  state.say(label and "Undid " .. label or "Nothing to undo")
  return label, problem
end

function actions.redo()
  local label, problem = undo.forward()
  state.say(label and "Redid " .. label or "Nothing to redo")
  return label, problem
end

---Does what starts the scene again. A game with `on_quit` may hold work of its own, so that is asked about.
---@param label string
---@param action function
local function start_again(label, action)
  for _, object in ipairs(state.is_editing and {} or store.all()) do
    if callbacks.listeners(object, "on_quit")[1] then
      return dialog.ask({
        title = "Start the scene again?",
        text = "This game asks before it quits, so it may have work of its own that is not saved.",
        answers = { { label = label, action = action } },
      })
    end
  end
  return action()
end

function actions.restart()
  start_again("Restart anyway", retrace.restart)
end

function actions.switch_mode()
  if state.edit_mode then
    return start_again("Edit anyway", state.edit_mode.switch)
  end
end

---@param verb string
---@param objects retrace.Object[]
---@return string # what undo calls the step
function actions.label_for(verb, objects)
  local subject = objects[2] and #objects .. " objects" or objects[1] and objects[1].name
  return verb .. " " .. (subject or "an object")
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
  local objects = state.selected_roots()
  local copies, problem =
    undo.group(actions.label_for("duplicating", objects), structure.duplicate, objects)
  if copies[1] then
    state.select_all(copies)
  end
  return copies, problem
end

---@param objects retrace.Object[]
local function delete_all(objects)
  local entries = {}
  for at, object in ipairs(objects) do
    entries[at] = document.entry_of(object)
  end
  values.clear_references(assert(document.current), entries)
  for _, object in ipairs(objects) do
    if store.is_alive(object) then -- an earlier one's `on_destroy` may have taken it along
      structure.delete(object)
    end
  end
end

---Deletes the selection, or none of it if the edit mode cannot delete it all.
---@return true?
---@return string? problem
function actions.delete()
  local objects = state.selected_roots()
  for _, object in ipairs(state.is_editing and objects or {}) do
    local problem = structure.fixture_problem(document.entry_of(object))
    if problem then
      return nil, problem
    end
  end
  if objects[1] then
    state.say(actions.label_for("Deleted", objects) .. ". Ctrl+Z undoes that.")
    undo.group(actions.label_for("deleting", objects), delete_all, objects)
  end
  return true
end

---In play, a prefab's component can be taken off to see what happens. No file could say so.
---@param object retrace.Object
---@param name string
---@return nil
---@return string? problem
function actions.remove_component(object, name)
  if state.is_editing and writing.inherited(document.entry_of(object)).components[name] then
    return nil,
      ("%s comes from the prefab; untick it, or take it out of the prefab's file"):format(name)
  end
  structure.remove_component(object, name)
end

-- A save from a terminal is shown too.
hooks.on("saved", function(report)
  local lines = report.refused[1] and report.refused or report.saved
  state.say(lines[1] and summary(lines) or "Nothing to save", report.refused[1] ~= nil)
end)

return actions
