-- What the inspector's panels share: whether it is open, the selection, and the last message.
local hooks = require("retrace.base.hooks")
local origins = require("retrace.core.objects.origins")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")
local timings = require("retrace.base.timings")

---What the edit mode adds to the inspector, whose panels it shares.
---@class retrace.EditMode
---@field switch fun() goes from playing to editing, or back
---@field toolbar fun(ui: Ui) in place of the tools for time
---@field viewport fun(ui: Ui, viewport: retrace.Viewport) in place of picking
---@field take_keys fun(ui: Ui, viewport: retrace.Viewport)
---@field palette fun(ui: Ui, height: number, viewport: retrace.Viewport)
---@field scene_panel fun(ui: Ui, height: number) shown while nothing is selected
---@field make_prefab fun(object: retrace.Object)
---@field paint fun(pixel: number) over the world
---@field catch_up fun(at_once?: boolean) starts the scene again, if it has been edited

local state = {}

state.is_open = false

---Whether the scene is shown as it is authored, rather than played.
state.is_editing = false

---@type retrace.EditMode?
state.edit_mode = nil

---Objects that tools have made for themselves, which are no part of the scene.
---@type table<integer, retrace.Object?> by slot
state.props = {}

---Whether clicks in the view select and move objects, rather than play the game.
state.picks = true

---Whether the tree is to scroll to the selection.
state.reveals = false

---@type {text: string, is_problem: boolean?, time: number}?
state.message = nil

---@alias retrace.Selected {object: retrace.Object, entry: retrace.Entry|false, key: string}

---@type retrace.Selected[]
local selection = {}

---@type function[]
local actions = {}

---@param selected retrace.Selected
---@return retrace.Object?
local function object_of(selected)
  local entry, object = selected.entry, selected.object
  if entry and entry.is_in_scene and entry.object then
    object = entry.object --[[@as retrace.Object]]
  end
  return store.is_alive(object) and object or nil
end

---The selected objects, which are followed through restarts, rewinds and undone deletions.
---@return retrace.Object[]
function state.selection()
  local objects = {}
  for _, selected in ipairs(selection) do
    objects[#objects + 1] = object_of(selected)
  end
  return objects
end

---The last of them, whose properties are shown.
---@return retrace.Object?
function state.selected()
  for at = #selection, 1, -1 do
    local object = object_of(selection[at])
    if object then
      return object
    end
  end
  return nil
end

---@param objects retrace.Object[]
function state.select_all(objects)
  selection = {}
  for _, object in ipairs(objects) do
    if store.is_alive(object) then
      local entry = store.entries[object.slot]
      table.insert(selection, { object = object, entry = entry, key = origins.key(object) })
    end
  end
  state.reveals = objects[1] ~= nil
end

---@param object retrace.Object?
function state.select(object)
  state.select_all({ object })
end

---Adds an object to the selection, or takes it out.
---@param object retrace.Object
function state.toggle(object)
  local objects = state.selection()
  local at = tables.index_of(objects, object)
  if at then
    table.remove(objects, at)
  else
    table.insert(objects, object)
  end
  state.select_all(objects)
end

---The selected objects that are not inside another, which takes them along.
---@return retrace.Object[]
function state.selected_roots()
  local objects, is_selected, roots = state.selection(), {}, {}
  for _, object in ipairs(objects) do
    is_selected[object.slot] = true
  end
  for _, object in ipairs(objects) do
    local outer = object.parent
    while outer and not is_selected[outer.slot] do
      outer = outer.parent
    end
    roots[#roots + 1] = not outer and object or nil
  end
  return roots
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

-- What play spawned has no place in the document, but is spawned again with the same origin.
hooks.on("retrace_finished", function()
  local lost = {}
  for _, selected in ipairs(selection) do
    if not (object_of(selected) or (selected.entry and selected.entry.is_in_scene)) then
      lost[selected.key] = selected
    end
  end
  for _, object in ipairs(next(lost) and store.all() or {}) do
    local selected = lost[origins.key(object)]
    if selected then
      selected.object = object
    end
  end
end)

hooks.on("scene_starting", function()
  state.props = {}
end)

return state
