-- The emitters of the `particles` components, and their step in each tick.
local clock = require("retrace.core.sim.clock")
local native = require("retrace.base.native")
local store = require("retrace.core.store")

local C = native.C

local emitters = {}

---@type table<integer, any> each enabled component's `Emitter *`
emitters.by_slot = {}

function emitters.step()
  for slot, emitter in next, emitters.by_slot do
    if clock.runs(slot) then
      C.emitter_step(emitter, store.world, slot)
    else
      C.emitter_hold(emitter)
    end
  end
end

return emitters
