-- Copies objects as the JSON that a scene lists, so they paste into another scene or a text editor.
local actions = require("retrace.tools.inspector.actions")
local display = require("retrace.features.display.window")
local document = require("retrace.scene.document")
local fitted = require("retrace.base.json.fitted")
local grid = require("retrace.tools.edit_mode.grid")
local json = require("retrace.base.json")
local poses = require("retrace.tools.editing.poses")
local preferences = require("retrace.tools.inspector.preferences")
local state = require("retrace.tools.inspector.state")
local structure = require("retrace.tools.editing.structure")
local undo = require("retrace.tools.editing.undo")
local unsaved = require("retrace.scene.unsaved")
local vec = require("retrace.base.vec")
local writing = require("retrace.tools.editing.writing")

local clipboard = {}

local FIELDS = unsaved.schema_of(nil).by_name

function clipboard.copy()
  local objects, list = state.selected_roots(), {}
  table.sort(objects, function(a, b)
    return a.spawn_number < b.spawn_number
  end)
  for at, object in ipairs(objects) do
    local entry = document.entry_of(object)
    list[at] = structure.describe(object)
    list[at].name = object.name
    local own = poses.own(entry)
    for key, value in pairs(entry.parent and poses.within(nil, poses.in_world(entry)) or {}) do
      list[at][key] = value ~= own[key] and writing.value(FIELDS[key], value) or list[at][key]
    end
  end
  if list[1] then
    display.set_clipboard(fitted(list, { indent = "  ", line_end = "\n" }, ""))
    state.say(list[2] and ("Copied %d objects"):format(#list) or "Copied")
  end
end

function clipboard.cut()
  clipboard.copy()
  return actions.delete()
end

---@param list table[]
---@param starts retrace.Vec[]
---@param shift retrace.Vec
local function add_all(list, starts, shift)
  for at, raw in ipairs(list) do
    raw.position = writing.value(FIELDS.position, starts[at] + shift)
  end
  local objects, problem = structure.add_copies(list, {})
  if objects[1] then
    state.select_all(objects)
  end
  return objects, problem
end

---@param point retrace.Vec? where the first is to go; with none, each goes where it was
function clipboard.paste(point)
  local list, starts = json.decode(display.clipboard()), {}
  if type(list) ~= "table" or next(list) == nil then
    return nil, "The clipboard has no objects"
  end
  list = list[1] and list or { list }
  for at, raw in ipairs(list) do
    local entry, problem = structure.entry_for(raw)
    if not entry then
      return nil, "Cannot paste: " .. problem
    end
    starts[at] = poses.own(entry).position
  end
  local shift = point and grid.snap(point - starts[1], preferences.values.snaps) or vec.zero
  return undo.group("pasting", add_all, list, starts, shift)
end

return clipboard
