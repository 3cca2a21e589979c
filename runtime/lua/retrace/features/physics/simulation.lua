-- The physics simulation and its gravity.
local native = require("retrace.base.native")
local state = require("retrace.core.sim.state")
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

---@param required integer the flags that an object needs to run in this tick
function simulation.step(required)
  local gravity = simulation.state.gravity
  C.physics_set_gravity(simulation.physics, gravity.x, gravity.y)
  C.physics_step(simulation.physics, required)
end

---Takes the bodies as a rewind has left them.
function simulation.resume()
  C.physics_follow(simulation.physics)
end

return simulation
