-- `require("retrace.testing")`: plays a scene from a spec, tick by tick.

local Playback = require("retrace.app.replay.playback")
local bindings = require("retrace.core.bindings")
local display = require("retrace.features.display.window")
local events = require("retrace.app.replay.events")
local faults = require("retrace.base.faults")
local input = require("retrace.core.input")
local interface = require("retrace.features.ui.game")
local loading = require("retrace.scene.loading")
local native = require("retrace.base.native")
local numbers = require("retrace.base.numbers")
local paths = require("retrace.base.paths")
local prefabs = require("retrace.scene.prefabs")
local project = require("retrace.project.project")
local raise = require("retrace.base.raise")
local random = require("retrace.core.sim.random")
local recordings = require("retrace.app.replay.recordings")
local registry = require("retrace.core.objects.registry")
local replay = require("retrace.app.replay")
local retrace = require("retrace.app.retrace")
local scenes = require("retrace.app.scenes")
local sources = require("retrace.project.sources")
local state_hash = require("retrace.core.hash")
local tick = require("retrace.app.tick")
local top_levels = require("retrace.project.top_levels")
local wording = require("retrace.base.wording")

local C = native.C

---Input takes effect in the next tick, and positions are in the view.
---@class retrace.testing
local play = {}

---@param scene string|table
---@param overrides retrace.Override[]
---@param seed integer
local function begin_game(scene, overrides, seed)
  -- A spec may have just written the files.
  sources.forget()
  prefabs.forget()
  tick.wants_quit = false
  retrace.cancel()
  random.seed(seed) -- opening the scene may run its scripts' top levels
  local problem = scenes.begin_game(loading.prepare(scene, overrides), seed)
  faults.raise()
  if problem then
    raise(problem)
  end
end

---Starts a fresh world, with shared state reset.
---@param scene string|table a name, a path or the scene itself
---@param overrides? table<string, any> values by path, as for `--set`
---@param seed? integer for `math.random`; 0 by default
function play.load(scene, overrides, seed)
  begin_game(scene, loading.overrides_from(overrides), seed or 0)
end

---Runs ticks, and raises the first script error.
---@param count? integer 1 by default
function play.step(count)
  if type(count or 1) ~= "number" then
    raise("step: %s", wording.expected("a number of ticks", count))
  end
  for _ = 1, count or 1 do
    tick.run()
    retrace.work()
    faults.raise()
  end
end

---Starts a fresh world and plays a recording to its end, as `--replay` does. It raises if a script
---fails or the state differs from what was recorded.
---@param path string relative to the project, or absolute
---@param scene? string|table for a file that names none
function play.replay(path, scene)
  local recording, problem = recordings.read(paths.absolute(path, project.root), path)
  if not recording then
    return raise("%s", problem)
  end
  scene = scene or recording.scene
  if not scene then
    return raise("%s names no scene; give one after the path", path)
  end
  local playback = Playback.begin(recording)
  local ok, thrown = pcall(function()
    begin_game(scene, recording.overrides, recording.seed or 0)
    while not (playback:is_over() or playback.problem) do
      play.step()
    end
  end)
  playback:finish()
  if not ok then
    error(thrown, 0)
  elseif playback.problem then
    raise(playback.problem)
  end
end

---Sends the events of a line such as a recording has.
---@param line table
local function send_line(line)
  local problem = events.problem(line)
  if problem then
    raise("%s", problem)
  end
  events.each(line, replay.feed)
end

---@param kind integer
---@param name string
local function send_button(kind, name)
  local buttons = bindings.coming(name)
  local codes = buttons and input.codes_in(buttons) or input.codes_of(name)
  replay.send(kind, { code = codes[1] or -1 })
end

---Holds a button down, or the first button of an action. A pad's, such as `pad2_a`, plugs it in.
---@param name string
function play.press(name)
  send_button(C.INPUT_PRESS, name)
end

---@param name string
function play.release(name)
  send_button(C.INPUT_RELEASE, name)
end

---@param pad integer from 1 to 8
---@param style? "xbox"|"playstation"|"nintendo"
function play.plug(pad, style)
  send_line({ pad = { pad, style or "xbox" } })
end

---Pulls a gamepad out, which lets go of its buttons.
---@param pad integer
function play.unplug(pad)
  send_line({ pad = { pad, "none" } })
end

---Holds a gamepad's stick or trigger.
---@param pad integer
---@param axis "left_x"|"left_y"|"right_x"|"right_y"|"left_trigger"|"right_trigger"
---@param value number from -1 to 1
function play.tilt(pad, axis, value)
  send_line({ axis = { axis, value, pad } })
end

---Gives the window the focus, or takes it away.
---@param has_focus boolean
function play.focus(has_focus)
  send_line({ focus = has_focus })
end

---Changes the keyboard's layout.
---@param characters table<string, string> what is on each key, as in `{ y = "z", z = "y" }`
function play.layout(characters)
  for key, character in pairs(characters) do
    send_line({ label = { key, character } })
  end
end

---Presses and releases within one tick.
---@param name string
function play.tap(name)
  play.press(name)
  play.release(name)
end

---Moves the pointer.
---@param x number
---@param y number
function play.point(x, y)
  if not (numbers.is_finite(x) and numbers.is_finite(y)) then
    raise("point: %s", wording.expected("the numbers x and y", { x, y }))
  end
  replay.send(C.INPUT_POINTER, { x = x, y = y })
end

---Moves the pointer, and taps the left button.
---@param x number
---@param y number
function play.click(x, y)
  play.point(x, y)
  play.tap("mouse_left")
end

---Types up to 255 bytes of text.
---@param text string
function play.type(text)
  replay.send(C.INPUT_TEXT, { text = text })
end

---Turns the wheel.
---@param notches number positive is down
function play.scroll(notches)
  replay.send(C.INPUT_WHEEL, { y = notches })
end

---Draws a frame to a PNG file.
---@param path string relative to the project, or absolute
function play.screenshot(path)
  local ok, problem =
    display.screenshot(paths.absolute(path, project.root), { interface = interface.paint })
  faults.raise()
  if not ok then
    raise("%s", problem)
  end
end

---A digest of the simulation's state, without the tick count or input.
---@return string
function play.hash()
  return state_hash()
end

---Registers a behaviour that the spec has made, until the end of the spec's file.
---@param name string
---@param behaviour table what `rt.behaviour` returned
function play.define(name, behaviour)
  local known = registry.definitions[name]
  if type(name) ~= "string" or not registry.declarations[behaviour] then
    raise("define: expected a name, and what rt.behaviour returned")
  elseif known and known.core then
    raise('define: "%s" is a core component; choose another name', name)
  end
  top_levels.defined[name] = top_levels.note({ script = name, result = behaviour, began = 0 })
  registry.add_behaviour(name, behaviour)
end

return play
