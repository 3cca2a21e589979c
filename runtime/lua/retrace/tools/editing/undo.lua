-- Undo and redo, for the running scene. A step is a pair of functions.
local hooks = require("retrace.base.hooks")

---@class retrace.UndoStep
---@field label string
---@field undo function
---@field redo function
---@field subject? any steps with one subject, in one gesture, become one
---@field gesture? any

local undo = {}

local MOST_STEPS = 1000

---@type retrace.UndoStep[]
undo.done = {}
---@type retrace.UndoStep[]
undo.undone = {}

---Identifies the drag that is under way, if one is.
---@type any
undo.gesture = nil

local is_replaying = false
local scene

---Notes something that has just been done.
---@param step retrace.UndoStep
function undo.record(step)
  if is_replaying then
    return
  end
  local last = undo.done[#undo.done]
  step.gesture, undo.undone = undo.gesture, {}
  if last and step.gesture and last.gesture == step.gesture and last.subject == step.subject then
    last.redo = step.redo
  else
    table.insert(undo.done, step)
  end
  if #undo.done > MOST_STEPS then
    table.remove(undo.done, 1)
  end
end

local function move(from, to, action)
  local step = table.remove(from)
  if not step then
    return nil
  end
  table.insert(to, step)
  is_replaying = true
  local ok, problem = pcall(step[action])
  is_replaying = false
  if not ok then
    error(problem, 0)
  end
  return step.label
end

---@return string? label of the step, if there was one
function undo.back()
  return move(undo.done, undo.undone, "undo")
end

---@return string? label
function undo.forward()
  return move(undo.undone, undo.done, "redo")
end

-- A restart plays the same document again, and keeps its steps.
hooks.on("scene_starting", function(starting)
  if starting ~= scene then
    scene, undo.done, undo.undone = starting, {}, {}
  end
end)

return undo
