-- Starts a game as the options of `run` ask.

local Playback = require("retrace.app.replay.playback")
local display = require("retrace.features.display.window")
local document = require("retrace.scene.document")
local frames = require("retrace.tools.run.frames")
local hooks = require("retrace.base.hooks")
local log = require("retrace.base.log")
local manifest = require("retrace.core.manifest")
local native = require("retrace.base.native")
local paths = require("retrace.base.paths")
local project = require("retrace.project.project")
local random = require("retrace.core.sim.random")
local recorder = require("retrace.app.replay.recorder")
local recordings = require("retrace.app.replay.recordings")
local retrace = require("retrace.app.retrace")
local scenes = require("retrace.app.scenes")
local session = require("retrace.core.session")
local state_warnings = require("retrace.tools.run.state_warnings")
local tables = require("retrace.base.tables")
local tape = require("retrace.app.replay.tape")
local timings = require("retrace.base.timings")
local tweaks = require("retrace.scene.tweaks")
local vec = require("retrace.base.vec")
local verify = require("retrace.app.retrace.verify")
local window_options = require("retrace.features.options.window")

native.include("script/host.h")

local FAILED, WRONG_USAGE = 1, 2
local EDITOR_SIZE = vec(1280, 720)

---What is to be played.
---@class retrace.Launch
---@field scene? string
---@field overrides retrace.Override[]
---@field seed integer
---@field ticks? integer run this many as fast as possible, rather than in real time

---Leaves stdout to the dump.
local function print_to_stderr()
  io.output(io.stderr)
  rawset(_G, "print", function(...)
    local words = { ... }
    for at = 1, select("#", ...) do
      words[at] = tostring(words[at])
    end
    io.stderr:write(table.concat(words, "\t") .. "\n")
  end)
end

---@param values table<string, any>
---@return integer
local function seed_for(values)
  if values.seed then
    return values.seed
  elseif values.ticks then
    return 0 -- so that the same command gives the same result
  end
  return math.floor(timings.now() * 1e6 + os.time()) % 2 ^ 31
end

---Takes from a recording whatever the command line does not say.
---@param launch retrace.Launch
---@param values table<string, any>
---@return string? problem
local function follow_recording(launch, values)
  local recording, problem = recordings.read(values.replay, values.replay)
  if not recording then
    return problem
  elseif recording.outside_scene and not launch.scene then
    local message = '%s was recorded in "%s", which is outside the project; give its path as SCENE'
    return message:format(recording.name, recording.outside_scene)
  end
  local playback = Playback.begin(recording)
  hooks.on("ticked", function()
    if playback.problem then
      frames.fail(playback.problem)
      playback:finish()
    end
  end)
  launch.scene = launch.scene or recording.scene
  launch.seed = values.seed or recording.seed or 0
  if values.headless and not launch.ticks then
    launch.ticks = recording.last_tick
  end
  launch.overrides = tables.append(recording.overrides, launch.overrides)
  return nil
end

---@param values table<string, any>
---@param size retrace.Vec
---@return string? problem
local function open_window(values, size)
  if values.headless then
    return nil
  elseif not display.available() then
    if values.ticks then
      return nil
    elseif values.edit then
      return "there is no display to open the editor on"
    end
    return "there is no display to open a window on; use --headless, or --ticks N"
  end
  local ok, problem = display.open(manifest.values.title, {
    vsync = manifest.values.vsync and not values.ticks,
    size = values.edit and EDITOR_SIZE or size,
  })
  if values.edit then
    display.enlarge()
  end
  window_options.apply({
    size = not values.edit and manifest.values.window_size or nil,
    fullscreen = values.release and manifest.values.fullscreen or nil,
  })
  window_options.note_defaults()
  session.has_window = ok or false
  retrace.patience = { first = 0.5, later = 0.05 }
  return problem
end

---@param status integer
---@param problem string
---@return integer status
local function give_up(status, problem)
  log.error(problem)
  project.close()
  return status
end

---@param launch retrace.Launch
---@param values table<string, any>
---@return integer status or HOST_GAME_STARTED
local function play(launch, values)
  random.seed(launch.seed) -- opening the scene runs its scripts' top levels
  local scene, problem = document.open(launch.scene or manifest.first_scene())
  if not scene then
    if not launch.scene then
      problem = manifest.blame_start(problem)
    end
    return give_up(FAILED, assert(problem))
  end
  problem = tweaks.override_all(scene, launch.overrides)
  if problem then
    return give_up(values.set and WRONG_USAGE or FAILED, "--set " .. problem)
  end
  problem = open_window(values, scene.settings.view.size)
  if problem then
    return give_up(FAILED, problem)
  end
  if session.is_development then
    frames.start_tools()
  end
  if values.record then
    recorder.write_header(scene, launch.seed, launch.overrides)
  end
  problem = scenes.begin_game(scene, launch.seed)
  if problem then
    frames.stop()
    return give_up(WRONG_USAGE, "--set " .. problem)
  elseif not launch.ticks then
    return native.C.HOST_GAME_STARTED
  end
  frames.run_ticks(launch.ticks)
  return frames.finish()
end

---@param scene string? a name, or an absolute path
---@param values table<string, any> the options
---@return integer status or HOST_GAME_STARTED
return function(scene, values)
  ---@type retrace.Launch
  local launch = {
    scene = scene,
    overrides = values.set or {},
    ticks = values.ticks,
    seed = seed_for(values),
  }
  local _, problem = manifest.load()
  if values.replay and not problem then
    problem = follow_recording(launch, values)
  end
  if problem then
    return give_up(FAILED, problem)
  end
  session.options = values
  session.is_development = not (values.release or launch.ticks)
  project.has_temporary_data = values.ticks ~= nil or values.replay ~= nil
  tape.is_kept = values.verify or not values.release
  if values.dump == "-" then
    print_to_stderr()
  end
  if values.record then
    recorder.begin(paths.absolute(values.record), frames.fail)
  end
  if not values.release then
    hooks.on("ticked", state_warnings.watch_fields)
  end
  if values.verify then
    verify.begin()
  end
  if values["no-jit"] then
    jit.off()
    jit.flush()
  end
  if values.profile then
    require("retrace.tools.run.profile").begin()
  end
  return play(launch, values)
end
