-- Starts scenes, and changes from one to the next.
local builder = require("retrace.scene.builder")
local clock = require("retrace.core.sim.clock")
local document = require("retrace.scene.document")
local faults = require("retrace.base.faults")
local hooks = require("retrace.base.hooks")
local input = require("retrace.core.input")
local lifecycle = require("retrace.core.objects.lifecycle")
local native = require("retrace.base.native")
local raise = require("retrace.base.raise")
local random = require("retrace.core.sim.random")
local settings = require("retrace.scene.settings")
local shared = require("retrace.core.sim.shared")
local state = require("retrace.core.sim.state")
local store = require("retrace.core.store")
local tweaks = require("retrace.scene.tweaks")
local wording = require("retrace.base.wording")

local C = native.C

local scenes = {}

---The scene that starts at the end of this tick.
---@type retrace.Document?
local next_scene

---@param values? table<string, any> by path
---@return retrace.Override[]
function scenes.overrides_from(values)
  if type(values or {}) ~= "table" then
    raise(wording.expected('overrides, such as { ["lift.position"] = { 0, 0 } }', values))
  end
  local overrides = {}
  for path, value in pairs(values or {}) do
    overrides[#overrides + 1] = { path = tostring(path), value = value }
  end
  return overrides
end

---Reads and checks a scene with its overrides. A mistake raises, and the world is not touched.
---@param scene string|table
---@param overrides retrace.Override[]
---@return retrace.Document
function scenes.prepare(scene, overrides)
  if type(scene) ~= "string" and type(scene) ~= "table" then
    raise(wording.expected("a scene's name, path or table", scene))
  end
  local opened, problem = document.open(scene)
  if opened then
    problem = tweaks.override_all(opened, overrides)
  end
  if problem then
    raise(problem)
  end
  return (assert(opened))
end

---Makes a scene's settings the current ones.
---@param new retrace.Settings
function scenes.apply_settings(new)
  local old = settings.current
  settings.current = new
  store.world.limit = new.pool.limit
  C.world_reserve(store.world, math.min(new.pool.reserve, new.pool.limit))
  hooks.emit("settings", new, old)
end

---Ends the running scene, if there is one.
---@param with_callbacks boolean whether behaviours get `on_destroy`
function scenes.unload(with_callbacks)
  hooks.emit("scene_ending")
  lifecycle.clear(with_callbacks)
  clock.release()
  state.reset(false)
  document.current, next_scene = nil, nil
  hooks.emit("scene_cleared")
end

---Makes the scene's objects in an empty world, and starts them.
---@param scene retrace.Document
---@return string? problem an override of shared state that fits nothing
function scenes.start(scene)
  document.current = scene
  shared.preset(scene.presets)
  scenes.apply_settings(scene.settings)
  hooks.emit("scene_starting", scene)
  local batch = {}
  for _, entry in ipairs(scene.children) do
    builder.create_entry(entry, nil, batch)
  end
  builder.attach(batch)
  hooks.emit("scene_built", batch)
  lifecycle.is_scene_starting = true
  builder.start(batch)
  lifecycle.is_scene_starting = false
  lifecycle.finish_destruction()
  hooks.emit("scene_started", scene)
  return shared.finish_presets()
end

---Leaves nothing of any earlier play, and starts a scene at tick 0.
---@param scene retrace.Document
---@param seed integer
---@return string? problem as for `start`
function scenes.begin_game(scene, seed)
  scenes.unload(false)
  state.reset(true)
  clock.tick = 0
  shared.reset()
  input.reset()
  random.seed(seed)
  faults.clear()
  hooks.emit("game_starting", scene, seed)
  return scenes.start(scene)
end

---Has a scene start at the end of this tick.
---@param scene retrace.Document
function scenes.request(scene)
  next_scene = scene
end

function scenes.switch_if_requested()
  local scene = next_scene
  if scene then
    scenes.unload(true)
    local problem = scenes.start(scene)
    if problem then
      faults.report({ message = "load_scene: " .. problem })
    end
  end
end

return scenes
