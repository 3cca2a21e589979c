-- Opens the saves of format 1.
--
-- Those call an object that the scene had when it had started by its label and a count, as in
-- "crate#2". The label is its name, or else its list of components. What came later is "+N".
local components = require("retrace.core.objects.components")
local native = require("retrace.base.native")
local origins = require("retrace.core.objects.origins")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")

local format1 = {}

---Puts the contents in the present form, but for the keys.
---@param contents table
function format1.upgrade(contents)
  contents.state = { time = contents.time and { ticks = contents.time } }
  if contents.time and type(contents.timers) == "table" then
    contents.timers = { pending = contents.timers }
  else
    contents.timers = nil
  end
  for _, record in ipairs(contents.objects) do
    record.number = record.key
    -- A record has every field unless its object was written in the scene.
    record.spawned = record.fields.runs_paused ~= nil and record.fields.timeless ~= nil
    record.key = record.label and record.key or record.key .. " of format 1"
  end
end

---@param object retrace.Object
---@return string
local function label_of(object)
  if store.names[object.slot] then
    return store.names[object.slot] --[[@as string]]
  end
  local names = {}
  for at, component in ipairs(store.components[object.slot]) do
    names[at] = components.definition_of(component).name
  end
  return "(" .. table.concat(names, " ") .. ")"
end

---@class retrace.LabelFinder: retrace.Finder
---@field private contents table
---@field private initial table<string, retrace.Object> by key
---@field private later table<string, retrace.Object[]> what loading has made and nothing has claimed
---@field private seen number the last spawn number that has been looked at
local Finder = { is_exact = false }
Finder.__index = Finder

---Begins once the scene has started.
---@param contents table
---@return retrace.LabelFinder
function format1.finder(contents)
  local initial, counts = {}, {}
  for _, object in ipairs(store.all()) do
    local label = label_of(object)
    counts[label] = (counts[label] or 0) + 1
    initial[("%s#%d"):format(label, counts[label])] = object
  end
  local seen = tonumber(store.world.spawn_count)
  return setmetatable({ contents = contents, initial = initial, later = {}, seen = seen }, Finder)
end

---Notes what has appeared, such as the parts of a prefab.
---@param claimed? retrace.Object
function Finder:made(claimed)
  local spawned = tonumber(store.world.spawn_count) --[[@as integer]]
  if spawned > self.seen + (claimed and 1 or 0) then
    local order = native.C.world_in_spawn_order(store.world)
    for at = math.max(0, order.count - (spawned - self.seen)), order.count - 1 do
      local object = store.objects[order.slots[at]] --[[@as retrace.Object]]
      if object.spawn_number > self.seen and object ~= claimed then
        local label = label_of(object)
        self.later[label] = self.later[label] or {}
        table.insert(self.later[label], object)
      end
    end
  end
  self.seen = spawned
end

---@param record table
---@return retrace.Object?
function Finder:find(record)
  self:made(nil)
  if record.label then
    return table.remove(self.later[record.label] or {}, 1)
  end
  local object = self.initial[record.number]
  return object and store.is_alive(object) and object or nil
end

---@param claimed table<retrace.Object, table>
---@return retrace.Object[]
function Finder:unwanted(claimed)
  self:made(nil)
  local unwanted = {}
  for _, key in ipairs(self.contents.destroyed or {}) do
    unwanted[#unwanted + 1] = self.initial[key]
  end
  for _, list in pairs(self.later) do
    tables.append(unwanted, list)
  end
  for _, object in pairs(self.contents.time and self.initial or {}) do
    if store.is_alive(object) and not claimed[object] then
      unwanted[#unwanted + 1] = origins.kind(origins.key(object)) == "spawn" and object or nil
    end
  end
  return unwanted
end

return format1
