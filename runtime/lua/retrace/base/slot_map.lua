-- Values by slot, with a list of those slots, which unlike `next` a compiled loop can walk.

---@class retrace.SlotMap
---@field slots integer[] in no order. A loop from the end may take out the one that it is at
---@field places table<integer, integer> of each in that list
---@field values table<integer, any>
local SlotMap = {}
SlotMap.__index = SlotMap

---@param slot integer
---@param value any nil takes the slot out
function SlotMap:set(slot, value)
  local slots, places = self.slots, self.places
  local place = places[slot]
  if value and not place then
    slots[#slots + 1], places[slot] = slot, #slots + 1
  elseif place and not value then
    local last = slots[#slots]
    slots[place], places[last] = last, place
    slots[#slots], places[slot] = nil, nil
  elseif not place then
    return
  end
  self.values[slot] = value
end

---@return retrace.SlotMap
return function()
  return setmetatable({ slots = {}, places = {}, values = {} }, SlotMap)
end
