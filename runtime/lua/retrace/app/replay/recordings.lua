-- Reads a recording: JSON Lines, written by `--record` or typed by hand. docs/time.md has the format.
local Readings = require("retrace.app.replay.readings")
local events = require("retrace.app.replay.events")
local files = require("retrace.base.files")
local json = require("retrace.base.json")
local paths = require("retrace.base.paths")
local schema = require("retrace.core.schema")
local sources = require("retrace.project.sources")
local tables = require("retrace.base.tables")
local wording = require("retrace.base.wording")

---@class retrace.Recording
---@field name string how messages refer to the file
---@field simulation? integer
---@field scene? string
---@field outside_scene? string the file name of a scene that was not in the project
---@field seed? integer
---@field is_foreign? boolean it has hashes, from another simulation than this
---@field overrides retrace.Override[]
---@field lines retrace.Line[] in order of tick
---@field readings retrace.Readings
---@field last_tick integer

local recordings = {}

recordings.FORMAT = 1

---It goes up in each release that changes what the same input leads to, or how that is hashed.
recordings.SIMULATION = 3

---A day of play.
local LAST_TICK = 24 * 60 * 60 * 60

local function optional(field_type)
  return { type = field_type, optional = true }
end

local HEADER = schema.new({
  format = optional("integer"),
  simulation = optional("integer"),
  scene = optional("string"),
  outside_scene = optional("string"),
  seed = { type = "integer", optional = true, min = -2 ^ 50, max = 2 ^ 50 },
  overrides = optional("table"),
})

local LINE = schema.new({
  tick = { type = "integer", min = 0, max = LAST_TICK },
  set = optional("string"),
  typed = optional("boolean"),
  spawn = optional("integer"),
  component = optional("string"),
  tweak = optional("string"),
  place = optional("vec"),
  read = optional("string"),
  nth = optional("integer"),
  hash = optional("string"),
  inexact = optional("string"),
  last = optional("boolean"),
})

local FREE_KEYS = { "value", unpack(events.KEYS) }

---@param described retrace.Schema
---@param line table
---@param free_keys string[] those that the schema does not cover
---@return string?
local function keys_problem(described, line, free_keys)
  local covered = {}
  for key, value in pairs(line) do
    if described.by_name[key] then
      line[key] = schema.value_of(value)
      covered[key] = line[key]
    elseif not tables.index_of(free_keys, key) then
      return wording.unknown("key", key, tables.copy(described.by_name, free_keys))
    end
  end
  local _, problem, key = schema.check(described, covered)
  return problem and ("%s: %s"):format(key, problem)
end

---@param recording retrace.Recording
---@param header table
---@return string? problem
local function take_header(recording, header)
  local newer = sources.format_problem(header.format, recordings.FORMAT)
  if newer then
    return newer.message
  end
  local problem = keys_problem(HEADER, header, {})
  if problem then
    return problem
  elseif header.scene and paths.is_absolute(header.scene) then
    return "scene: a recording can only name a scene in the project"
  end
  for _, pair in ipairs(header.overrides or {}) do
    if type(pair) ~= "table" or type(pair[1]) ~= "string" or type(pair[2]) ~= "string" then
      return "overrides: " .. wording.expected('pairs of text, such as ["lift.x", "40"]', pair)
    end
    table.insert(recording.overrides, { path = pair[1], value = pair[2], is_text = true })
  end
  recording.scene, recording.seed = header.scene, header.seed
  recording.outside_scene, recording.simulation = header.outside_scene, header.simulation
  return nil
end

---@param line table
---@return boolean
local function is_header(line)
  return (line.format or line.simulation or line.scene or line.seed) ~= nil
end

---@param recording retrace.Recording
---@param line any
---@param is_first boolean
---@return string? problem
local function take_line(recording, line, is_first)
  if type(line) ~= "table" or json.is_array(line) then
    return wording.expected('a line such as {"tick": 30, "press": "space"}', line)
  elseif line.tick == nil and is_first and is_header(line) then
    return take_header(recording, line)
  end
  local problem = keys_problem(LINE, line, FREE_KEYS) or events.problem(line)
  if problem then
    return problem
  elseif not line.tick then
    return 'the line has no "tick"'
  elseif line.typed and type(line.value) ~= "string" then
    return "value: " .. wording.expected("text", line.value)
  elseif line.read then
    recording.readings:note(line.read, line.nth or 1, schema.value_of(line.value))
  end
  if line.hash and recording.simulation ~= recordings.SIMULATION then
    recording.is_foreign = true
  end
  table.insert(recording.lines, line)
  return nil
end

---@param recording retrace.Recording
local function put_in_order(recording)
  table.sort(recording.lines, function(a, b)
    return a.tick < b.tick or (a.tick == b.tick and a.number < b.number)
  end)
  for _, line in ipairs(recording.lines) do
    recording.last_tick = line.tick
    if line.last then
      break
    end
  end
end

---@param path string
---@param name string how messages refer to the file
---@return retrace.Recording?
---@return string? problem
function recordings.read(path, name)
  local text, reason = files.read_text(path)
  if not text then
    return nil, ("cannot read %s: %s"):format(name, reason)
  end
  local recording =
    { name = name, overrides = {}, lines = {}, readings = Readings.new(), last_tick = 0 }
  local number, taken = 0, 0
  for content, ending in text:gsub("\r\n?", "\n"):gmatch("([^\n]*)(\n?)") do
    number = number + 1
    if content:find("%S") and not content:find("^%s*//") then
      local line, problem = json.decode((content:gsub(",%s*$", "")))
      -- A game that was killed may have left half a line after its header.
      local has_header = taken > #recording.lines
      if problem and ending == "" and has_header then
        break
      end
      problem = problem or take_line(recording, line, taken == 0)
      if problem then
        return nil, ("%s:%d: %s"):format(name, number, problem)
      end
      line.number = number
      taken = taken + 1
    end
  end
  put_in_order(recording)
  return recording
end

return recordings
