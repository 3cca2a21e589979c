-- The frames of a running game, which app/loop.c paces, and what is written when it ends.
local callbacks = require("retrace.core.objects.callbacks")
local clock = require("retrace.core.sim.clock")
local display = require("retrace.features.display.window")
local faults = require("retrace.base.faults")
local files = require("retrace.base.files")
local hooks = require("retrace.base.hooks")
local interface = require("retrace.features.ui.game")
local log = require("retrace.base.log")
local loop = require("retrace.app.loop")
local paths = require("retrace.base.paths")
local project = require("retrace.project.project")
local recorder = require("retrace.app.replay.recorder")
local paste = require("retrace.features.ui.paste")
local replay = require("retrace.app.replay")
local retrace = require("retrace.app.retrace")
local session = require("retrace.core.session")
local snapshot = require("retrace.core.snapshot")
local speaker = require("retrace.features.audio.speaker")
local state_warnings = require("retrace.tools.run.state_warnings")
local store = require("retrace.core.store")
local tick = require("retrace.app.tick")
local timings = require("retrace.base.timings")
local typing = require("retrace.features.input.typing")
local verify = require("retrace.app.retrace.verify")

local frames = {}

local HEADLESS_FRAME_SECONDS = 1 / 120
local SHORTEST_FRAME_SECONDS = 1 / 250

frames.tick = loop.tick

---@type retrace.Overlays
local overlays = { interface = interface.paint }

---@type retrace.Development? in a development run
local tools

function frames.start_tools()
  tools = require("retrace.tools.run.development")
  tools.start(overlays)
end

---@return boolean
function frames.is_running()
  if tick.wants_quit and tools and tools.refuses_end() then
    tick.wants_quit = false
  end
  return loop.is_running()
end

---Reports that something beside the game has failed. That ends the run, unless tweaks would be lost.
---@param message string
function frames.fail(message)
  if tools and tools.has_unsaved() then
    log.error(message .. "; the game goes on, since it has unsaved tweaks")
    session.status = 1
  else
    loop.fail(message)
  end
end

local function feed_paste()
  local event = paste.next_event()
  if event then
    replay.feed_from_device(event)
  end
end

---@param event any an `InputEvent`
local function on_device_event(event)
  if tools and tools.claims(event) then
    return
  end
  paste.notice(event)
  feed_paste()
  replay.feed_from_device(event)
end

---Calls every `on_quit`.
---@return boolean is_refused whether any returned false
local function ask_behaviours_to_quit()
  local is_refused = false
  for _, object in ipairs(store.all()) do
    for _, instance in ipairs(callbacks.listeners(object, "on_quit")) do
      local _, answer = callbacks.call(instance, "on_quit")
      if answer == false then
        is_refused = true
      end
    end
  end
  return is_refused
end

---Whether a behaviour or a tool wants the window to stay open.
---@return boolean
local function is_quit_refused()
  if not faults.is_halted() and ask_behaviours_to_quit() then
    hooks.emit("edited") -- scripts have run outside a tick, which a recording cannot repeat
    return true
  end
  return tools ~= nil and tools.refuses_quit()
end

---What happens once a frame, before its ticks: headless and while the game is held too.
local function prepare_ticks()
  if tools then
    tools.begin_frame()
  end
  retrace.work()
end

---@return number speed
function frames.begin_frame()
  feed_paste()
  if session.has_window and display.poll(on_device_event) and not is_quit_refused() then
    tick.wants_quit = true
  end
  loop.survive(prepare_ticks)
  if session.is_held or faults.is_halted() then
    return 0
  end
  return session.speed * clock.pace()
end

---@param alpha number
local function draw_frame(alpha)
  timings.measure(timings.subsystems, "drawing", display.frame, alpha, overlays)
end

---@param draw function
---@param ... any
local function watching_state(draw, ...)
  if session.options.release then
    return draw(...)
  end
  state_warnings.watch_drawing(draw, ...)
end

---@param alpha number
---@return number seconds the shortest time that a frame should take
function frames.end_frame(alpha)
  if not session.has_window then
    return HEADLESS_FRAME_SECONDS
  end
  loop.survive(speaker.update)
  local is_tool_typing = tools ~= nil and tools.is_typing()
  display.set_typing(is_tool_typing or interface.ui.edit ~= nil or typing.is_wanted())
  if tools then
    tools.begin_drawing()
  end
  loop.survive(watching_state, draw_frame, alpha)
  return SHORTEST_FRAME_SECONDS
end

---Runs ticks as fast as it can, until there have been this many or the game ends.
---@param count number
function frames.run_ticks(count)
  while clock.tick < count and loop.is_running() do
    frames.begin_frame()
    loop.step()
    frames.end_frame(1)
  end
end

---@param path string
local function write_screenshot(path)
  local _, problem = display.screenshot(paths.absolute(path), overlays)
  if problem then
    loop.fail(problem)
  end
end

---@param path string
local function write_dump(path)
  local ok, reason
  if path == "-" then
    ok, reason = io.stdout:write(snapshot.dump())
  else
    ok, reason = files.write(paths.absolute(path), snapshot.dump())
  end
  if not ok then
    loop.fail(("cannot write %s: %s"):format(path, reason))
  end
end

---Stops all that runs beside the game.
function frames.stop()
  recorder.finish()
  speaker.close()
  if session.options.profile then
    require("retrace.tools.run.profile").print_report()
  end
  if tools then
    tools.stop()
  end
end

---@return integer status
function frames.finish()
  if session.options.verify then
    verify.finish()
  end
  frames.stop()
  if session.options.screenshot then
    watching_state(write_screenshot, session.options.screenshot)
  end
  if session.options.dump then
    write_dump(session.options.dump)
  end
  if session.has_window or session.options.screenshot then
    display.close()
  end
  project.close()
  if faults.is_halted() and not session.is_development then
    return 1
  end
  return session.status
end

return frames
