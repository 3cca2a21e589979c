-- Times each tick by the clock on the wall, and prints them all as KIND_TICK=MILLISECONDS when the
-- recording taps F12.
local effects = require("retrace.core.sim.effects")
local loading = require("retrace.scene.loading")
local rt = require("retrace")
local tick = require("retrace.app.tick")
local timings = require("retrace.base.timings")

-- A replay would write no saves.
effects.is_replaying = false

local times, kinds = {}, {}

---Has a call of this function name the kind of its tick, unless another has.
local function names_kind(module, name, kind)
  local original = module[name]
  module[name] = function(...)
    kinds[#times + 1] = kinds[#times + 1] or kind
    return original(...)
  end
end

names_kind(rt.save, "write", "saving")
names_kind(rt.save, "load", "loading")
names_kind(loading, "request", "changing")

local run = tick.run

function tick.run(...)
  local began = timings.now()
  run(...)
  times[#times + 1] = 1000 * (timings.now() - began)
  if rt.input.pressed("f12") then
    for at, time in ipairs(times) do
      print(("%s_%d=%f"):format(kinds[at] or "other", at, time))
    end
    print("score=" .. require("delve.run").score())
  end
end

return rt.behaviour({})
