-- The objects that the scene had when it had started, by which a save finds them again.
--
-- The key of each is its label and a count, as in "crate#2". So a save outlasts edits that add,
-- remove or reorder objects with other labels.
local components = require("retrace.core.objects.components")
local store = require("retrace.core.store")

local initial_objects = {}

local objects, marks = {}, {}

---@param mark string|retrace.Components
---@return string
local function label_from(mark)
  if type(mark) == "string" then
    return mark
  end
  local names = {}
  for at, component in ipairs(mark) do
    names[at] = components.definition_of(component).name
  end
  return "(" .. table.concat(names, " ") .. ")"
end

---An object's name, or else a list of its components.
---@param object retrace.Object
---@return string
function initial_objects.label(object)
  return label_from(store.names[object.slot] or store.components[object.slot] --[[@as table]])
end

---Every scene does this, so it leaves the work of making keys to the games that save.
function initial_objects.note()
  objects, marks = store.all(), {}
  for at, object in ipairs(objects) do
    marks[at] = store.names[object.slot] or store.components[object.slot]
  end
end

---@return table<string, retrace.Object> by_key the living and the destroyed alike
function initial_objects.by_key()
  local by_key, counts = {}, {}
  for at, object in ipairs(objects) do
    local label = label_from(marks[at])
    counts[label] = (counts[label] or 0) + 1
    by_key[("%s#%d"):format(label, counts[label])] = object
  end
  return by_key
end

return initial_objects
