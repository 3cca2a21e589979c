-- What keyframes keep of the core, beyond the simulation's state.
local clock = require("retrace.core.sim.clock")
local coroutines = require("retrace.core.timers.coroutines")
local dispatch = require("retrace.core.objects.dispatch")
local index = require("retrace.core.store.index")
local input = require("retrace.core.input")
local lifecycle = require("retrace.core.objects.lifecycle")
local native = require("retrace.base.native")
local origins = require("retrace.core.objects.origins")
local random = require("retrace.core.sim.random")
local store = require("retrace.core.store")
local timers = require("retrace.core.timers")

native.include("world/keyframe.h")

---@type retrace.Memory
return {
  modules = { clock, coroutines, dispatch, index, input, lifecycle, origins, random, store, timers },
  flat = { store.entries, store.pages, store.given },
  caches = timers.queues,
  save = function(snapshot)
    native.C.world_save(store.world, snapshot)
  end,
  load = function(snapshot)
    native.C.world_load(store.world, snapshot)
  end,
}
