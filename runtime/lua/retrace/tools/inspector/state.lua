-- What the inspector's panels share: whether it is open, the selection, and the last message.
local hooks = require("retrace.base.hooks")
local store = require("retrace.core.store")
local timings = require("retrace.base.timings")

local state = {}

state.is_open = false

---Whether clicks in the view select and move objects, rather than play the game.
state.picks = true

---Whether the tree is to scroll to the selection.
state.reveals = false

---@type {text: string, is_problem: boolean?, time: number}?
state.message = nil

---@type {object: retrace.Object, entry: retrace.Entry|false, spawn_number: number}?
local selection

---@type function[]
local actions = {}

---@param object retrace.Object?
function state.select(object)
  selection = object
    and { object = object, entry = store.entries[object.slot], spawn_number = object.spawn_number }
  state.reveals = object ~= nil
end

---The selected object, which is followed through restarts, rewinds and undone deletions.
---@return retrace.Object?
function state.selected()
  if not selection then
    return nil
  end
  local entry, object = selection.entry, selection.object
  if entry and entry.is_in_scene and entry.object then
    object = entry.object --[[@as retrace.Object]]
  end
  return store.is_alive(object) and object or nil
end

---@param text string
---@param is_problem? boolean
function state.say(text, is_problem)
  state.message = { text = text, is_problem = is_problem, time = timings.now() }
end

---Has something done once the panels are finished, so that none sees the world change under it.
---@param action function if it returns a problem as its second result, that is shown
---@param ... any
function state.act(action, ...)
  local arguments, count = { ... }, select("#", ...)
  actions[#actions + 1] = function()
    return action(unpack(arguments, 1, count))
  end
end

function state.run_actions()
  local due = actions
  actions = {}
  for _, action in ipairs(due) do
    local _, problem = action()
    if problem then
      state.say(problem, true)
    end
  end
end

-- What play spawned has no place in the document, but is spawned again under the same number.
hooks.on("retrace_finished", function()
  if
    selection
    and not state.selected()
    and not (selection.entry and selection.entry.is_in_scene)
  then
    for _, object in ipairs(store.all()) do
      if object.spawn_number == selection.spawn_number then
        selection.object = object
      end
    end
  end
end)

return state
