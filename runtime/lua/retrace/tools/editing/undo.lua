-- Undo and redo. Each scene has its own history, which lasts while the game is in other scenes.
local document = require("retrace.scene.document")
local tables = require("retrace.base.tables")
local unsaved = require("retrace.scene.unsaved")

---One thing that was done. Either function may return why it no longer can be.
---@class retrace.Deed
---@field undo fun(scene: retrace.Document): string?
---@field redo fun(scene: retrace.Document): string?
---@field subject? any within a step, a later deed with the same subject only replaces the `after`
---@field after? any the state that it leads to

---What one Ctrl+Z takes back.
---@class retrace.UndoStep
---@field label string
---@field deeds retrace.Deed[]
---@field by_subject table<any, retrace.Deed>
---@field gesture? any

---@class retrace.History
---@field done retrace.UndoStep[]
---@field undone retrace.UndoStep[]

local undo = {}

local MOST_STEPS = 1000

---Identifies the drag that is under way, if one is. Steps with one label in one gesture become one.
---@type any
undo.gesture = nil

local is_replaying = false

---@type {label: string}?
local group

---What is to be done once the step that is being made, undone or redone is complete.
---@type function[]
local put_off = {}

---@param scene? retrace.Document the running one by default
---@return retrace.History
function undo.history(scene)
  scene = scene or document.current
  if not scene then
    return { done = {}, undone = {} }
  end
  scene.history = scene.history or { done = {}, undone = {} }
  return scene.history
end

---@param step retrace.UndoStep
---@param deed retrace.Deed
local function join(step, deed)
  local earlier = step.by_subject[deed.subject]
  if earlier then
    earlier.after = deed.after
  else
    table.insert(step.deeds, deed)
    step.by_subject[deed.subject or deed] = deed
  end
end

---Notes something that has just been done.
---@param scene retrace.Document
---@param label string
---@param deed retrace.Deed
function undo.record(scene, label, deed)
  if is_replaying then
    return
  end
  unsaved.touch(scene)
  local history, gesture = undo.history(scene), undo.gesture or group
  local step = history.done[#history.done]
  label, history.undone = group and group.label or label, {}
  if not (step and gesture and step.gesture == gesture and step.label == label) then
    step = { label = label, deeds = {}, by_subject = {}, gesture = gesture }
    table.insert(history.done, step)
  end
  join(step, deed)
  if #history.done > MOST_STEPS then
    table.remove(history.done, 1)
  end
end

---@param ok boolean
---@return any ...
local function rethrow(ok, ...)
  if not ok then
    error(..., 0)
  end
  return ...
end

local function finish_step()
  while put_off[1] and not (group or is_replaying) do
    table.remove(put_off, 1)()
  end
end

---Puts work off until the end of the step that is under way, so that it is done once for all the
---step's deeds. With none under way, it is done now.
---@param work function
function undo.after_step(work)
  if not tables.index_of(put_off, work) then
    table.insert(put_off, work)
  end
  finish_step()
end

---Makes one step of all that `work` does, and returns its first two results.
---@param label string
---@param work function
---@param ... any
---@return any
---@return any
function undo.group(label, work, ...)
  local outer = group
  group = outer or { label = label }
  local ok, result, problem = pcall(work, ...)
  group = outer
  finish_step()
  return rethrow(ok, result, problem)
end

---@param step retrace.UndoStep
---@param action "undo"|"redo"
---@return string? problem
local function replay(step, action)
  local count, first_problem = #step.deeds, nil
  for at = 1, count do
    local deed = step.deeds[action == "undo" and count + 1 - at or at]
    local problem = deed[action](assert(document.current))
    first_problem = first_problem or problem
  end
  return first_problem
end

---A step that fails is forgotten, so that those before it can still be reached.
---@return string? label
---@return string? problem
local function move(from, to, action)
  local step = table.remove(from)
  if not step then
    return nil
  end
  is_replaying, step.gesture = true, nil
  local ok, problem = pcall(replay, step, action)
  is_replaying = false
  finish_step()
  if rethrow(ok, problem) then
    return nil, ("Cannot %s %s: %s"):format(action, step.label, problem)
  end
  table.insert(to, step)
  return step.label
end

---@return string? label of the step, if one was undone
---@return string? problem
function undo.back()
  local history = undo.history()
  return move(history.done, history.undone, "undo")
end

---@return string? label
---@return string? problem
function undo.forward()
  local history = undo.history()
  return move(history.undone, history.done, "redo")
end

return undo
