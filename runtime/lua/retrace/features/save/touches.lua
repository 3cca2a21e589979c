-- Which bodies have been told that they touch, so that after a load each touch is still heard of once.
local baseline = require("retrace.features.save.baseline")
local contacts = require("retrace.features.physics.contacts")
local simulation = require("retrace.features.physics.simulation")
local store = require("retrace.core.store")

local touches = {}

---The bodies of a dug map are cut anew by a load, so whatever is on them has touched all along.
---@param first retrace.Object
---@param second retrace.Object
---@return boolean
local function is_kept(first, second)
  return store.is_alive(first)
    and store.is_alive(second)
    and not (baseline.is_derived(first) or baseline.is_derived(second))
end

---@return integer[] numbers the spawn numbers of each pair in turn
function touches.capture()
  local numbers = {}
  contacts.each_told(function(first, second)
    if is_kept(first, second) then
      local at = #numbers
      numbers[at + 1], numbers[at + 2] = first.spawn_number, second.spawn_number
    end
  end)
  return numbers
end

---@param saved any what `capture` gave
---@param objects table<any, retrace.Object> by their numbers in the save
function touches.restore(saved, objects)
  if type(saved) ~= "table" then
    return
  end
  simulation.resume()
  ---@type table<retrace.Object, table<retrace.Object, true?>>
  local missing = {}
  for at = 2, #saved, 2 do
    local first, second = objects[saved[at - 1]], objects[saved[at]]
    if first and second and not rawequal(first, second) and is_kept(first, second) then
      missing[first] = missing[first] or {}
      missing[first][second] = true
    end
  end
  contacts.each_told(function(first, second)
    if missing[first] and missing[first][second] then
      missing[first][second] = nil
    elseif is_kept(first, second) then
      contacts.set_told(first, second, false)
    end
  end)
  for first, others in pairs(missing) do
    for second in pairs(others) do
      contacts.set_told(first, second, true)
    end
  end
end

return touches
