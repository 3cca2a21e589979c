-- The emitters of the `particles` components, and their step in each tick.
local clock = require("retrace.core.sim.clock")
local native = require("retrace.base.native")
local slot_map = require("retrace.base.slot_map")
local store = require("retrace.core.store")

local C = native.C

local emitters = {}

local all = slot_map()

---@type table<integer, any> each enabled component's `Emitter *`
emitters.by_slot = all.values

---@param slot integer
---@param emitter any nil for none
function emitters.set(slot, emitter)
  all:set(slot, emitter)
end

function emitters.step()
  for _, slot in ipairs(all.slots) do
    local emitter = all.values[slot]
    if clock.runs(slot) then
      C.emitter_step(emitter, store.world, slot)
    else
      C.emitter_hold(emitter)
    end
  end
end

return emitters
