-- The physics simulation and its gravity.
local core_component = require("retrace.core.objects.core_component")
local faults = require("retrace.base.faults")
local native = require("retrace.base.native")
local state = require("retrace.core.sim.state")
local store = require("retrace.core.store")
local vec = require("retrace.base.vec")

native.include("physics/queries.h")
local C = native.C

local simulation = {}

---The `Physics *` that C functions take.
---@type any
simulation.physics = nil

---@param world any the `World *`
function simulation.open(world)
  simulation.physics = C.physics_create(world)
  simulation.report = C.physics_report(simulation.physics)
end

simulation.state_table = state.new(
  "physics",
  { gravity = vec.zero },
  { fields = { gravity = vec.zero } }
)

---@type {gravity: retrace.Vec}
simulation.state = simulation.state_table.values

---An edit to some other setting leaves the gravity that a script has chosen.
---@param new retrace.Settings
---@param old retrace.Settings
function simulation.follow_settings(new, old)
  if new.gravity ~= old.gravity then
    simulation.state.gravity = new.gravity
  end
end

---@param settings retrace.Settings
function simulation.begin_scene(settings)
  simulation.state.gravity = settings.gravity
end

function simulation.clear()
  C.physics_clear(simulation.physics)
end

local CROWDED = "physics: too many bodies overlap near %s; at most %d pairs, and %d more for each body, "
  .. 'can be close at once. Spread them out, or give them a "group" that their "hits" leaves out'

---What the last step has to tell: a C `StepReport`.
---@type any
simulation.report = nil

---How many of the last step's contact events scripts have heard of.
simulation.events_told = math.huge

---Which rates are implied is state, so that rewinds and saves keep it.
---@param report any
local function keep_implied(report)
  for index = 0, report.implied_count - 1 do
    local change = report.implied[index]
    core_component.write(store.components[change.slot].body, "implied", change.rates)
  end
end

---@param required integer the flags that an object needs to run in this tick
function simulation.step(required)
  local gravity = simulation.state.gravity
  C.physics_set_gravity(simulation.physics, gravity.x, gravity.y)
  C.physics_set_gravity_z(simulation.physics, gravity.z)
  C.physics_step(simulation.physics, required)
  simulation.events_told = 0
  local report = simulation.report
  keep_implied(report)
  if report.crowded ~= 0 then
    local near = store.label(store.objects[report.crowded] --[[@as retrace.Object]])
    faults.report({ message = CROWDED:format(near, C.PHYSICS_MAX_PAIRS, C.PHYSICS_PAIRS_PER_BODY) })
  end
end

---Takes the bodies as a rewind or a load has left them.
function simulation.resume()
  C.physics_follow(simulation.physics)
end

return simulation
