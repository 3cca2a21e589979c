-- The destroyed objects that a rewind may still bring back. They keep their slots and `self`.
local lifecycle = require("retrace.core.objects.lifecycle")
local store = require("retrace.core.store")

---@class retrace.Grave
---@field object retrace.Object
---@field parent retrace.Object|false|nil
---@field tick integer

---@class retrace.Graveyard
---@field queue table<integer, retrace.Grave> oldest first
---@field first integer
---@field last integer
---@field graves table<retrace.Object, retrace.Grave>
local Graveyard = {}
Graveyard.__index = Graveyard

---@return retrace.Graveyard
function Graveyard.new()
  return setmetatable({ queue = {}, first = 1, last = 0, graves = {} }, Graveyard)
end

---@param object retrace.Object
---@param tick integer
function Graveyard:add(object, tick)
  local parent = store.objects[store.families[object.slot].parent]
  local grave = { object = object, parent = parent, tick = tick }
  self.last = self.last + 1
  self.queue[self.last] = grave
  self.graves[object] = grave
end

---Brings an object back, unless its parent is gone for good.
---@param object retrace.Object
function Graveyard:revive(object)
  local grave = self.graves[object]
  if not grave then
    return
  end
  self.graves[object] = nil
  if grave.parent then
    self:revive(grave.parent)
  end
  if not grave.parent or store.is_alive(grave.parent) then
    lifecycle.revive(object)
  else
    lifecycle.release(object.slot)
  end
  while self.last >= self.first and not self.graves[self.queue[self.last].object] do
    self.queue[self.last] = nil
    self.last = self.last - 1
  end
end

---Frees the slots of those destroyed before this tick.
---@param tick number
function Graveyard:release_before(tick)
  while self.first <= self.last and self.queue[self.first].tick < tick do
    local grave = self.queue[self.first]
    self.queue[self.first] = nil
    self.first = self.first + 1
    if self.graves[grave.object] == grave then
      self.graves[grave.object] = nil
      lifecycle.release(grave.object.slot)
    end
  end
end

return Graveyard
