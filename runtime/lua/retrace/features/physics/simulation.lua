-- The one physics simulation, its gravity, and its place in the tick.
local hooks = require("retrace.base.hooks")
local native = require("retrace.base.native")
local state = require("retrace.core.sim.state")
local store = require("retrace.core.store")
local vec = require("retrace.base.vec")

native.include("physics/queries.h")
local C = native.C

local simulation = {}

---The `Physics *` that C functions take.
simulation.physics = C.physics_create(store.world)

---@type {gravity: retrace.Vec}
simulation.state = state.declare("physics", { gravity = vec.zero })

local physics = simulation.physics

-- An edit to some other setting leaves the gravity that a script has chosen.
hooks.on("settings", function(new, old)
  if not old or new.gravity ~= old.gravity then
    simulation.state.gravity = new.gravity
  end
end)

hooks.on("scene_starting", function(scene)
  simulation.state.gravity = scene.settings.gravity
end)

hooks.on("scene_cleared", function()
  C.physics_clear(physics)
end)

hooks.on("physics", function(required)
  local gravity = simulation.state.gravity
  C.physics_set_gravity(physics, gravity.x, gravity.y)
  C.physics_step(physics, required)
end)

hooks.on("rewind_stopped", function()
  C.physics_follow(physics)
end)

return simulation
