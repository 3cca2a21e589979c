-- What keyframes keep of physics: the solver's contacts too, so that play goes on with the same bits.
local contacts = require("retrace.features.physics.contacts")
local groups = require("retrace.features.physics.groups")
local joint = require("retrace.features.physics.joint")
local native = require("retrace.base.native")
local simulation = require("retrace.features.physics.simulation")

---@type retrace.Memory
return {
  modules = { contacts, groups, joint },
  save = function(snapshot)
    native.C.physics_save(simulation.physics, snapshot)
  end,
  load = function(snapshot)
    native.C.physics_load(simulation.physics, snapshot)
  end,
}
