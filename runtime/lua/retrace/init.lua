-- `require("retrace")`: everything that scripts use.
local behaviour = require("retrace.core.behaviour")
local clicks = require("retrace.features.input.clicks")
local clock = require("retrace.core.sim.clock")
local coroutines = require("retrace.core.timers.coroutines")
local dispatch = require("retrace.core.objects.dispatch")
local display = require("retrace.features.display.window")
local document = require("retrace.scene.document")
local having = require("retrace.core.objects.having")
local index = require("retrace.core.store.index")
local loading = require("retrace.scene.loading")
local numbers = require("retrace.base.numbers")
local phase = require("retrace.core.sim.phase")
local preload = require("retrace.app.preload")
local raise = require("retrace.base.raise")
local recall = require("retrace.features.recall.recorder")
local registry = require("retrace.core.objects.registry")
local retrace = require("retrace.app.retrace")
local rewind = require("retrace.features.rewind.timeline")
local shared = require("retrace.core.sim.shared")
local spawn = require("retrace.scene.spawn")
local store = require("retrace.core.store")
local tick = require("retrace.app.tick")
local vec = require("retrace.base.vec")
local wording = require("retrace.base.wording")

---@class retrace
---@field audio retrace.audio
---@field camera retrace.camera
---@field draw retrace.draw
---@field history retrace.history
---@field input retrace.input
---@field language retrace.language
---@field laser retrace.laser
---@field nav retrace.nav
---@field options retrace.options
---@field physics retrace.physics
---@field save retrace.save
---@field ui retrace.ui
---@field window retrace.window
---@field files retrace.files
---@field json retrace.json
---@field rewind retrace.rewind
local rt = {}

rt.vec = vec
rt.wait = coroutines.wait
rt.wait_until = coroutines.wait_until

---Declares a behaviour. Give it methods, and return it from its file.
---@param options? retrace.BehaviourOptions
---@return any
function rt.behaviour(options)
  return behaviour(options)
end

---Makes an object from the table form of a scene's object, which may also have a `parent`.
---Its behaviours have started when it returns, and first update in the next tick.
---@param description table
---@return retrace.Object
function rt.spawn(description)
  return spawn(description)
end

---@param what string
---@param value any
local function require_text(what, value)
  if type(value) ~= "string" then
    raise(wording.expected(what, value))
  end
end

---The earliest living object of this name.
---@param name string
---@return retrace.Object?
function rt.find(name)
  require_text("an object's name", name)
  return index.names:first(name)
end

---A fresh list of the living objects with this tag, in spawn order.
---@param tag string
---@return retrace.Object[]
function rt.tagged(tag)
  require_text("a tag", tag)
  return index.tags:all(tag)
end

---A fresh list of the living objects with this component, in spawn order.
---@param component string
---@return retrace.Object[]
function rt.having(component)
  require_text("a component's name", component)
  local definition = registry.definitions[component]
  if not definition then
    return {}
  elseif not definition.core then
    return dispatch.objects_with(definition)
  end
  return having.all(component)
end

---The objects whose shapes are at a point in the world, topmost first.
---@param point retrace.VecLike
---@return retrace.Object[]
function rt.objects_at(point)
  return clicks.objects_at(vec.from(point))
end

---How many objects are alive.
---@return integer
function rt.count()
  return store.world.alive_count
end

---The number of the running tick. It always runs forwards.
---@return integer
function rt.tick()
  return clock.tick
end

---World time in seconds. It stops in a pause, and goes back in a rewind.
---@return number
function rt.time()
  return clock.time()
end

---A table of plain data that outlives scenes and reloads. It is hashed, dumped, rewound and saved.
---@param name string
---@param defaults? table for the keys that it does not have yet
---@return any
function rt.shared(name, defaults)
  return shared.declare(name, defaults)
end

---Changes scene at the end of this tick. A mistake in the scene raises now, and nothing changes.
---@param name string
---@param overrides? table<string, any> values by path, as for `--set`
function rt.load_scene(name, overrides)
  phase.require_simulating()
  loading.request(loading.prepare(name, loading.overrides_from(overrides)))
end

---Whether `rt.load_scene` would take these, for a script that is going to call it later.
---@param name string
---@param overrides? table<string, any>
---@return true?
---@return string? problem
function rt.check_scene(name, overrides)
  local _, problem = loading.read(name, loading.overrides_from(overrides))
  if problem then
    return nil, problem
  end
  return true
end

---Reads a script, prefab, picture or sound now, so that play need not wait for it. For a folder, it
---reads each of those that is directly in it.
---@param path string in the project, such as "assets/images/cave"
---@param before_each? function called before each file. With `rt.wait`, a coroutine reads one a tick
function rt.preload(path, before_each)
  preload(path, before_each)
end

---The running scene's name.
---@return string?
function rt.scene()
  return document.current and document.current.name
end

---Ends the game at the end of this tick.
function rt.quit()
  tick.wants_quit = true
end

---From the next tick on, stops or restarts everything but `ui`, drawing and `runs_paused` objects.
---@param on? boolean true by default
function rt.pause(on)
  phase.require_simulating()
  clock.wants_pause = on ~= false
end

---@return boolean
function rt.paused()
  return clock.wants_pause
end

---Slows the game down or speeds it up, until the scene ends. Ticks come less or more often, and each
---does the same as ever. Sound and a paused game keep their usual speed.
---@param speed number from 0.05 to 4; 1 is as usual
function rt.set_speed(speed)
  phase.require_simulating()
  if not numbers.is_finite(speed) then
    raise("set_speed: %s", wording.expected("a number from 0.05 to 4", speed))
  end
  clock.pace_state_table.values.speed = numbers.clamp(speed, clock.SLOWEST, clock.FASTEST)
end

---@return number
function rt.speed()
  return clock.pace_state_table.values.speed
end

---@class retrace.Stats
---@field objects integer
---@field history_bytes integer
---@field history_samples integer
---@field rewind_bytes integer
---@field lua_bytes integer
---@field draw_calls integer in the last frame

---@return retrace.Stats
function rt.stats()
  local history_bytes, history_samples = recall.size()
  return {
    objects = rt.count(),
    history_bytes = history_bytes,
    history_samples = history_samples,
    rewind_bytes = rewind.bytes(),
    lua_bytes = math.floor(collectgarbage("count") * 1024),
    draw_calls = display.draw_calls(),
  }
end

---Restarts the scene with the code and values as they are now, and plays all its input again at full
---speed, silently, to land on the same tick.
---@return boolean started false in a release, which keeps no input
function rt.retrace()
  return retrace.request()
end

---Goes to a tick of the running scene, back or forward again, and finds it as it was played. The ticks
---after it are kept until play goes on from there. Inside a tick, it takes effect after that tick.
---@param tick_number integer one outside the scene's ticks so far means the nearest of them
---@return boolean started false under `--release`
function rt.seek(tick_number)
  return retrace.seek_for_script(tick_number)
end

rt.audio = require("retrace.features.audio.api")
rt.camera = require("retrace.features.display.camera_api")
rt.draw = require("retrace.features.display.draw_compositing_api") -- and all of draw_api
rt.files = require("retrace.features.files.api")
rt.history = require("retrace.features.recall.api")
rt.input = require("retrace.features.input.api")
rt.json = require("retrace.features.files.json_api")
rt.language = require("retrace.features.translation.api")
rt.laser = require("retrace.features.laser.api")
rt.nav = require("retrace.features.nav.api")
rt.options = require("retrace.features.options.api")
rt.physics = require("retrace.features.physics.api")
rt.rewind = require("retrace.features.rewind.api")
rt.save = require("retrace.features.save.api")
rt.ui = require("retrace.features.ui.api")
rt.window = require("retrace.features.display.window_api")

return rt
