-- rt.save: saved games in named slots, and small pieces of progress.
local Options = require("retrace.core.schema.options")
local capture = require("retrace.features.save.capture")
local codec = require("retrace.features.save.codec")
local document = require("retrace.scene.document")
local loading = require("retrace.scene.loading")
local log = require("retrace.base.log")
local new_storage = require("retrace.features.save.storage")
local paths = require("retrace.base.paths")
local pending = require("retrace.features.save.pending")
local phase = require("retrace.core.sim.phase")
local plain = require("retrace.core.schema.plain")
local raise = require("retrace.base.raise")
local wording = require("retrace.base.wording")

---@class retrace.save
local api = {}

local SAVE_KEYS = { "version", "scene", "info", "time", "shared", "objects" }
local SAVE_TYPES =
  { version = "number", scene = "string", shared = "table", destroyed = "table", objects = "table" }
local RECORD_TYPES = { key = "string", fields = "table", components = "table" }

local WRITE_OPTIONS = Options.new({ info = {}, version = 1, objects = true })
local READ_OPTIONS = Options.new({ previous = false })

---@param value any
---@param expected table<string, string> the type of each key
---@return string? key the first that is missing or of another type
local function misfit(value, expected)
  for key, kind in pairs(expected) do
    if type(value) ~= "table" or type(value[key]) ~= kind then
      return key
    end
  end
  return nil
end

---@param record any
---@return string? key
local function record_misfit(record)
  local key = misfit(record, RECORD_TYPES)
  if key then
    return key
  end
  for name, values in next, record.components do
    if type(name) ~= "string" or type(values) ~= "table" then
      return "components"
    end
  end
  if record.removed and type(record.removed) ~= "table" then
    return "removed"
  end
  return nil
end

local saves = new_storage("saves", function(contents)
  local key = misfit(contents, SAVE_TYPES)
  if key then
    return ('"%s" is missing or wrong'):format(key)
  end
  for at, record in ipairs(contents.objects) do
    key = record_misfit(record)
    if key then
      return ('"%s" of object %d is missing or wrong'):format(key, at)
    end
  end
end)

local progress = new_storage("progress", function(contents)
  return contents.value == nil and 'it has no "value"' or nil
end)

---@class retrace.SaveOptions
---@field info? table plain data for a menu of saves, such as a title
---@field version? number the game's own, 1 by default; `on_load` is given it
---@field objects? boolean false keeps only the scene's name and shared state

---Saves the scene's name, shared state and the objects as they are now.
---@param slot string|integer
---@param options? retrace.SaveOptions
---@return true?
---@return string? problem
function api.write(slot, options)
  phase.require_simulating()
  local chosen = WRITE_OPTIONS:read("save", options)
  if not document.current then
    raise("save: no scene is running")
  end
  local contents = capture(chosen.objects)
  contents.version, contents.info = chosen.version, codec.encode(chosen.info, {})
  return saves:write(slot, contents, SAVE_KEYS)
end

---@param slot string|integer
---@param options any
---@return table? contents
---@return string? problem
---@return boolean? has_previous
local function read(slot, options)
  local previous = READ_OPTIONS:read("save", options).previous
  local contents, problem = saves:read(slot, previous)
  if contents then
    return contents
  elseif problem then
    log.warn(problem)
  end
  local which = previous and "earlier save" or "save"
  problem = problem or ("there is no %s in the slot %s"):format(which, wording.show(slot))
  return nil, problem, not previous and saves:read(slot, true) ~= nil
end

---A save may name only the running scene or one of the project's, never a path.
---@param name string
---@return retrace.Document?
---@return string? problem
local function open_scene(name)
  local current = document.current
  if current and current.name == name then
    return document.open(current.raw or current.file or name)
  elseif name:find("[.%z]") or paths.is_absolute(name) then
    return nil, wording.expected("the name of a scene", name)
  end
  return document.open(name)
end

---Goes back to a save at the end of this tick: its scene starts, takes the saved values, and each
---behaviour gets `on_load(version)`. On failure nothing changes.
---@param slot string|integer
---@param options? {previous: boolean} to take the good save before the latest
---@return true?
---@return string? problem
---@return boolean? has_previous whether `{previous = true}` has something to offer
function api.load(slot, options)
  phase.require_simulating()
  local contents, problem, has_previous = read(slot, options)
  if not contents then
    return nil, problem, has_previous
  end
  local scene, reason = open_scene(contents.scene)
  if not scene then
    problem = ("the save in the slot %s cannot be loaded: %s"):format(wording.show(slot), reason)
    return nil, problem, not (options and options.previous) and saves:read(slot, true) ~= nil
  end
  pending.set(scene, contents)
  loading.request(scene)
  return true
end

---What a slot holds, without loading it. It reads the file, so keep the answer.
---@param slot string|integer
---@param options? {previous: boolean}
---@return {scene: string, version: number, info: table}?
---@return string? problem
---@return boolean? has_previous
function api.peek(slot, options)
  local contents, problem, has_previous = read(slot, options)
  if not contents then
    return nil, problem, has_previous
  end
  local info = codec.decode(contents.info, {})
  info = type(info) == "table" and info or {}
  return { scene = contents.scene, version = contents.version, info = info }
end

---The slots that have a file, sound or not, sorted.
---@return string[]
function api.list()
  return saves:list()
end

---Empties a slot.
---@param slot string|integer
---@return true?
---@return string? problem
function api.delete(slot)
  phase.require_simulating()
  return saves:delete(slot)
end

---Keeps one piece of plain data, such as a best score, apart from any slot. nil forgets it.
---@param name string
---@param value any
---@return true?
---@return string? problem
function api.set(name, value)
  phase.require_simulating()
  local problem = plain.problem(value)
  if problem then
    raise("save: %s", problem)
  elseif value == nil then
    return progress:delete(name)
  end
  return progress:write(name, { value = codec.encode(value, {}) }, { "value" })
end

---What `set` kept, or else the default. If its file is damaged, the value before that is given.
---It reads the file, so keep the answer.
---@param name string
---@param default? any
---@return any value
---@return string? problem
function api.get(name, default)
  local contents, problem = progress:read(name)
  if problem then
    log.warn(problem)
    contents = progress:read(name, true)
  end
  local value = contents and codec.decode(contents.value, {})
  if value == nil then
    return default, problem
  end
  return value, problem
end

return api
