-- Writes a recording as the game runs. Each tick's lines are flushed before it runs, so the file is
-- usable however the process ends.
local Readings = require("retrace.app.replay.readings")
local clock = require("retrace.core.sim.clock")
local events = require("retrace.app.replay.events")
local files = require("retrace.base.files")
local hooks = require("retrace.base.hooks")
local json = require("retrace.base.json")
local paths = require("retrace.base.paths")
local plain = require("retrace.core.schema.plain")
local recordings = require("retrace.app.replay.recordings")
local state_hash = require("retrace.core.hash")
local types = require("retrace.core.schema.types")

local recorder = {}

local KEY_ORDER = {
  "tick",
  "format",
  "simulation",
  "scene",
  "seed",
  "set",
  "spawn",
  "component",
  "tweak",
  "read",
  "nth",
}

local path = ""

---@type file*?
local file

---@type fun(problem: string)
local on_failure

---@type table[] not written yet
local lines = {}

local readings = Readings.new()
local is_recording, is_exact = false, true

---The last tick that ran for the first time, and whether anything has been tweaked since.
local last_tick, is_disturbed = 0, false

---Writes the lines that are waiting.
function recorder.flush()
  if not lines[1] then
    return
  end
  local text = ""
  for _, line in ipairs(lines) do
    text = text .. json.encode(json.ordered(line, KEY_ORDER), { spaced = true }) .. "\n"
  end
  lines = {}
  if file and text ~= "" then
    local ok, reason = file:write(text)
    if ok then
      ok, reason = file:flush()
    end
    if not ok then
      file = nil
      on_failure(tostring(reason))
    end
  end
end

---Adds a line for something that has happened between ticks.
---@param line table
local function add_cause(line)
  line.tick = last_tick + 1
  is_disturbed = true
  lines[#lines + 1] = line
  recorder.flush()
end

---@param reason string
local function mark_inexact(reason)
  if is_exact then
    is_exact = false
    add_cause({ inexact = reason })
  end
end

---@param tweak retrace.Tweak
local function record_tweak(tweak)
  local line =
    { spawn = tweak.object.spawn_number, component = tweak.component, tweak = tweak.field.name }
  line.place = tweak.place and plain.to_json(tweak.place)
  if not rawequal(tweak.value, nil) then
    line.value = plain.to_json(tweak.value)
    if not plain.equal(types.check(tweak.field, line.value), tweak.value) then
      mark_inexact("a tweak's value has no form in JSON")
    end
  end
  add_cause(line)
end

---@param event any an `InputEvent` for the next tick
function recorder.note_event(event)
  if is_recording then
    events.append(lines, event, last_tick + 1)
  end
end

---@param label string
---@param value any
function recorder.note_reading(label, value)
  if not is_recording then
    return
  end
  local nth = readings:count(label)
  if readings:note(label, nth, value) then
    lines[#lines + 1] = { tick = clock.tick, read = label, nth = nth, value = plain.copy(value) }
  end
end

---@param address string
---@param preset retrace.Preset a tweak of shared state
function recorder.note_preset(address, preset)
  if is_recording then
    add_cause({ set = address, value = plain.to_json(preset.value), typed = preset.is_text })
  end
end

---Counts a tick that has run for the first time, and writes a hash once a second.
function recorder.end_tick()
  if not is_recording then
    return
  end
  last_tick = last_tick + 1
  is_disturbed = false
  if last_tick % clock.RATE == 0 then
    local line = { tick = last_tick }
    if is_exact then
      line.hash = state_hash()
    end
    table.insert(lines, line)
  end
  recorder.flush()
end

---What a recording cannot repeat, by the notice that tells of it.
local INEXACT_AFTER = {
  reloaded = "a file was reloaded",
  map_reloaded = "a map was reloaded",
  evaluated = "code was evaluated",
  edited = "the scene was edited",
  retrace_started = "the past was played again",
}

---Begins before the scene is loaded, since scripts may read saves as they load.
---@param destination string
---@param failed fun(problem: string) called if the file cannot be written
function recorder.begin(destination, failed)
  path = destination
  on_failure = function(reason)
    failed(("cannot write %s: %s"):format(path, reason))
  end
  is_recording = true
  hooks.on("tweak_noted", record_tweak)
  for notice, reason in pairs(INEXACT_AFTER) do
    hooks.on(notice, function()
      mark_inexact(reason)
    end)
  end
end

---@param scene retrace.Document
---@param seed integer
---@param overrides retrace.Override[]
---@return table
local function header_for(scene, seed, overrides)
  local header = { format = recordings.FORMAT, simulation = recordings.SIMULATION, seed = seed }
  local source = assert(scene.file)
  if paths.is_absolute(source) then
    header.outside_scene = paths.name_of(source)
  else
    header.scene = source:match("^assets/scenes/(.*)%.json$") or source
  end
  if #overrides > 0 then
    header.overrides = {}
    for at, override in ipairs(overrides) do
      header.overrides[at] = { override.path, override.value }
    end
  end
  return header
end

---Writes the last line, if a recording is being written.
function recorder.finish()
  if not file then
    return
  end
  local line = { tick = last_tick, last = true }
  local is_hashed_already = last_tick % clock.RATE == 0
  if is_exact and not is_disturbed and not is_hashed_already then
    line.hash = state_hash()
  end
  lines = { line }
  recorder.flush()
end

---Opens the file, once it is certain that the game will start.
---@param scene retrace.Document
---@param seed integer
---@param overrides retrace.Override[]
function recorder.write_header(scene, seed, overrides)
  files.make_folders(paths.folder_of(path))
  local reason
  file, reason = io.open(path, "wb")
  if not file then
    on_failure(tostring(reason):sub(#(path .. ": ") + 1)) -- Lua's reason starts with the path
    return
  end
  table.insert(lines, 1, header_for(scene, seed, overrides))
  recorder.flush()
end

return recorder
