-- Which objects have a core component. Only the components that a script asks about are followed, so
-- spawning pays nothing for the rest.
local new_table = require("table.new")
local store = require("retrace.core.store")

---@class retrace.Candidates
---@field objects retrace.Object[] all that have it, and maybe others; some twice, in any order
---@field most integer with more than this, looking at every object again is as cheap

local having = {}

---@type table<string, retrace.Candidates?> by the component's name
local followed = {}

---Says that an object has gained a core component, or has come back to life with one.
---@param name string
---@param object retrace.Object
function having.note(name, object)
  local candidates = followed[name]
  if candidates then
    local count = #candidates.objects + 1
    candidates.objects[count] = object
    if count > candidates.most then
      followed[name] = nil
    end
  end
end

local function is_earlier(a, b)
  return a.spawn_number < b.spawn_number
end

---@param objects retrace.Object[]
---@param name string
---@return retrace.Object[] holders
---@return boolean is_in_order and has none twice
local function holders_among(objects, name)
  local holders, count, is_in_order, latest = new_table(#objects, 0), 0, true, 0
  for _, object in ipairs(objects) do
    -- After a seek, an object from the abandoned future can have the handle of a new one.
    local is_present = rawequal(store.objects[object.slot], object) and store.is_alive(object)
    if is_present and store.components[object.slot][name] then
      count = count + 1
      holders[count] = object
      is_in_order, latest = is_in_order and object.spawn_number > latest, object.spawn_number
    end
  end
  return holders, is_in_order
end

---@param objects retrace.Object[]
---@return retrace.Object[]
local function each_once_in_order(objects)
  table.sort(objects, is_earlier)
  local distinct = {}
  for at, object in ipairs(objects) do
    if at == 1 or is_earlier(objects[at - 1], object) then
      distinct[#distinct + 1] = object
    end
  end
  return distinct
end

---A fresh list of the living objects with this core component, in spawn order.
---@param name string
---@return retrace.Object[]
function having.all(name)
  local candidates = followed[name]
  local holders, is_in_order = holders_among(candidates and candidates.objects or store.all(), name)
  holders = is_in_order and holders or each_once_in_order(holders)
  followed[name] = { objects = holders, most = #holders + store.world.alive_count }
  return (table.move(holders, 1, #holders, 1, new_table(#holders, 0)))
end

function having.clear()
  followed = {}
end

return having
