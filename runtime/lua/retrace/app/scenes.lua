-- The start and the end of a scene, step by step.
local apart = require("retrace.base.apart")
local assets = require("retrace.project.assets")
local builder = require("retrace.scene.builder")
local camera = require("retrace.features.display.camera")
local canvas = require("retrace.features.display.canvas")
local canvases = require("retrace.features.display.canvases")
local carry = require("retrace.scene.carry")
local clock = require("retrace.core.sim.clock")
local contacts = require("retrace.features.physics.contacts")
local coroutines = require("retrace.core.timers.coroutines")
local document = require("retrace.scene.document")
local faults = require("retrace.base.faults")
local groups = require("retrace.features.physics.groups")
local hooks = require("retrace.base.hooks")
local input = require("retrace.core.input")
local interface = require("retrace.features.ui.game")
local language = require("retrace.features.translation.language")
local lifecycle = require("retrace.core.objects.lifecycle")
local loading = require("retrace.scene.loading")
local maps = require("retrace.features.tilemap.shown")
local native = require("retrace.base.native")
local navigator = require("retrace.features.nav.navigator")
local options = require("retrace.features.options.file")
local physics = require("retrace.features.physics.simulation")
local random = require("retrace.core.sim.random")
local recall = require("retrace.features.recall.recorder")
local rewind = require("retrace.features.rewind.timeline")
local saves = require("retrace.features.save.pending")
local settings = require("retrace.scene.settings")
local shaders = require("retrace.features.display.shaders")
local shared = require("retrace.core.sim.shared")
local sounds = require("retrace.features.audio.sounds")
local state = require("retrace.core.sim.state")
local store = require("retrace.core.store")
local tape = require("retrace.app.replay.tape")
local themes = require("retrace.features.ui.themes")
local timers = require("retrace.core.timers")

local C = native.C

local scenes = {}

---Makes a scene's settings the current ones.
---@param new retrace.Settings
function scenes.apply_settings(new)
  local old = settings.current
  settings.current = new
  store.world.limit = new.pool.limit
  C.world_reserve(store.world, math.min(new.pool.reserve, new.pool.limit))
  physics.follow_settings(new, old)
  recall.follow_settings()
end

---Ends the running scene, if there is one.
---@param with_callbacks boolean whether behaviours get `on_destroy`
function scenes.unload(with_callbacks)
  recall.end_scene()
  rewind.end_scene()
  carry.leave(document.current)

  saves.change = "ending"
  lifecycle.clear(with_callbacks)
  saves.change = nil
  clock.release()
  state.reset(false)
  document.current = nil
  loading.take_request()

  timers.clear()
  coroutines.clear()
  physics.clear()
  contacts.forget()
  groups.clear()
  navigator.clear()
  sounds.end_scene()
end

---What must be in place before the scene has objects.
---@param scene retrace.Document
local function prepare_features(scene)
  tape.begin_scene(scene) -- first, since it keeps what the scene begins with
  physics.begin_scene(scene.settings)
  saves.begin_scene(scene)
  interface.begin_scene()
  hooks.emit("scene_starting", scene)
end

---@param scene retrace.Document
local function make_objects(scene)
  local batch = {}
  for _, entry in ipairs(scene.children) do
    apart(builder.create_entry, entry, nil, batch)
  end
  builder.attach(batch)
  maps.populate_scene(batch) -- before any `start`, so that behaviours find what maps spawn
  lifecycle.is_scene_starting = true
  builder.start(batch)
  lifecycle.is_scene_starting = false
  lifecycle.finish_destruction()
end

---What follows from the objects as `start` has left them.
---@param scene retrace.Document
local function start_features(scene)
  local announce_load, has_camera = saves.restore_objects(scene) -- before Recall and rewind take a first sample
  if announce_load then
    announce_load()
  end
  recall.start_scene()
  canvas.note_time()
  camera.start_scene(has_camera)
  maps.announce_files()
  rewind.follow_settings()
  saves.write_put_off()
  hooks.emit("scene_started", scene)
end

---Makes the scene's objects in an empty world, and starts them.
---@param scene retrace.Document
---@return string? problem an override of shared state that fits nothing
function scenes.start(scene)
  carry.enter(scene)
  document.current = scene
  shared.preset(scene.presets)
  scenes.apply_settings(scene.settings)
  prepare_features(scene)
  make_objects(scene)
  start_features(scene)
  return shared.finish_presets()
end

---Starts a scene only as far as its save is put into it, for `--verify` to look at and throw away.
---@param scene retrace.Document
function scenes.start_trial(scene)
  carry.enter(scene)
  document.current = scene
  scenes.apply_settings(scene.settings)
  prepare_features(scene)
  make_objects(scene)
  saves.restore_objects(scene)
end

---Leaves nothing of any earlier play: an empty world at tick 0.
---@param seed integer
function scenes.forget_game(seed)
  scenes.unload(false)
  state.reset(true)
  clock.tick = 0
  shared.reset()
  input.reset()
  random.seed(seed)
  faults.clear()
  tape.begin_game()
  carry.begin_game()
  assets.begin_game()
  themes.begin_game()
  language.begin_game()
  options.begin_game()
  shaders.unload_all()
  canvases.wipe_all()
end

---Starts a new game with this scene.
---@param scene retrace.Document
---@param seed integer
---@return string? problem as for `start`
function scenes.begin_game(scene, seed)
  scenes.forget_game(seed)
  return scenes.start(scene)
end

function scenes.switch_if_requested()
  local scene = loading.take_request()
  if scene then
    scenes.unload(true)
    local problem = scenes.start(scene)
    if problem then
      faults.report({ message = "load_scene: " .. problem })
    end
  end
end

return scenes
