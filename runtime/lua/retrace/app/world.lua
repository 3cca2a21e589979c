-- Makes the one world of this process, and each feature's part of it.
local beams = require("retrace.features.laser.touches")
local bindings = require("retrace.core.bindings")
local buses = require("retrace.features.audio.buses")
local camera = require("retrace.features.display.camera")
local canvas = require("retrace.features.display.canvas")
local clicks = require("retrace.features.input.clicks")
local clock = require("retrace.core.sim.clock")
local core_memory = require("retrace.core.memory")
local define_objects = require("retrace.scene.object")
local effects = require("retrace.core.sim.effects")
local interface = require("retrace.features.ui.game")
local map_preview = require("retrace.features.tilemap.preview")
local native = require("retrace.base.native")
local navigator = require("retrace.features.nav.navigator")
local optics = require("retrace.features.laser.optics")
local physics = require("retrace.features.physics.simulation")
local physics_memory = require("retrace.features.physics.memory")
local plans = require("retrace.scene.plans")
local players = require("retrace.features.input.players")
local random = require("retrace.core.sim.random")
local recall = require("retrace.features.recall.recorder")
local recall_methods = require("retrace.features.recall.methods")
local registry = require("retrace.core.objects.registry")
local replay = require("retrace.app.replay")
local rewind = require("retrace.features.rewind.timeline")
local sounds = require("retrace.features.audio.sounds")
local state = require("retrace.core.sim.state")
local store = require("retrace.core.store")
local tape = require("retrace.app.replay.tape")
local timers = require("retrace.core.timers")
local transform_fields = require("retrace.core.objects.transform_fields")

local C = native.C

local COMPONENTS = {
  require("retrace.features.display.components.camera"),
  require("retrace.features.display.components.particles"),
  require("retrace.features.display.components.shape"),
  require("retrace.features.display.components.sprite"),
  require("retrace.features.laser.components.optic"),
  require("retrace.features.nav.components.obstacle"),
  require("retrace.features.nav.components.walkable"),
  require("retrace.features.physics.components.body"),
  require("retrace.features.physics.components.pivot"),
  require("retrace.features.physics.components.rope"),
  require("retrace.features.physics.components.slider"),
  require("retrace.features.physics.components.spring"),
  require("retrace.features.physics.components.weld"),
  require("retrace.features.physics.components.wheel"),
  require("retrace.features.recall.components.history"),
  require("retrace.features.text.components.text"),
  require("retrace.features.tilemap.components.map_part"),
  require("retrace.features.tilemap.components.tilemap"),
}

---The simulation's state that belongs to no object.
local STATE = {
  clock.state_table,
  random.state_table,
  timers.state_table,
  beams.state_table,
  camera.state_table,
  interface.state_table,
  physics.state_table,
  sounds.state_table,
  sounds.timeless_state_table,
  buses.state_table,
  bindings.state_table,
  bindings.kept_state_table,
  players.state_table,
  clock.pace_state_table,
}

---What else keyframes keep. The store comes first.
local MEMORIES = {
  core_memory,
  interface.memory,
  physics_memory,
  recall.memory,
  rewind.memory,
  tape.memory,
}

local world = {}

---@param created any the `World *`
local function open_features(created)
  canvas.open(created)
  clicks.open(created)
  navigator.open(created)
  optics.open(created)
  physics.open(created)
  recall.open(created)
  rewind.open(created)
end

---Call it once, before any script or scene is read.
function world.create()
  local created = C.world_create(C.WORLD_MAX_OBJECTS)
  store.open(created)
  transform_fields.open(created)
  open_features(created)

  define_objects(recall_methods)
  for _, definition in ipairs(COMPONENTS) do
    registry.add_core(definition)
  end
  for _, part in ipairs(STATE) do
    state.add(part)
  end

  for _, memory in ipairs(MEMORIES) do
    state.add_memory(memory)
  end

  plans.add_format(map_preview)
  effects.open(replay.read)
  replay.listen()
end

return world
