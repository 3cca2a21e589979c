-- rt.save: saved games in named slots, and small pieces of progress.
local Decoder = require("retrace.features.save.decoder")
local Encoder = require("retrace.features.save.encoder")
local Options = require("retrace.core.schema.options")
local callbacks = require("retrace.core.objects.callbacks")
local capture = require("retrace.features.save.capture")
local components = require("retrace.core.objects.components")
local coroutines = require("retrace.core.timers.coroutines")
local document = require("retrace.scene.document")
local format1 = require("retrace.features.save.format1")
local loading = require("retrace.scene.loading")
local log = require("retrace.base.log")
local new_storage = require("retrace.features.save.storage")
local origins = require("retrace.core.objects.origins")
local paths = require("retrace.base.paths")
local pending = require("retrace.features.save.pending")
local phase = require("retrace.core.sim.phase")
local raise = require("retrace.base.raise")
local shape_problem = require("retrace.features.save.shape")
local tweaks = require("retrace.scene.tweaks")
local wording = require("retrace.base.wording")

---@class retrace.save
local api = {}

local SAVE_KEYS = { "version", "scene", "info", "overrides", "state", "shared", "objects" }

local WRITE_OPTIONS = Options.new({ info = {}, version = 1, objects = true })
local READ_OPTIONS = Options.new({ previous = false })

local saves = new_storage("saves", pending.FORMAT, shape_problem)

local progress = new_storage("progress", pending.FORMAT, function(contents)
  return contents.value == nil and 'it has no "value"' or nil
end)

local function warn_of_coroutines()
  for _, task in ipairs(coroutines.describe()) do
    local owner = task.owner
    if not callbacks.method(owner, "on_load") then
      local message = "a save cannot hold how far a coroutine of %s has got: it begins again if start "
        .. "runs it, and otherwise ends. Give the behaviour an on_load that takes it up from its state"
      log.warn(message:format(components.definition_of(owner).name))
    end
  end
end

local SCENE_IS_ENDING = "the scene is ending, and its objects have been destroyed. Save before "
  .. "rt.load_scene, or pass objects = false"

---@param slot string|integer
---@param chosen table the options
---@return table? contents
---@return string? problem
local function describe_game(slot, chosen)
  local contents, problem
  if chosen.objects and pending.change == "ending" then
    problem = SCENE_IS_ENDING
  else
    contents, problem = capture(chosen, pending.first_random)
  end
  if not contents then
    log.warn(("the slot %s was not written: %s"):format(wording.show(slot), problem))
  end
  return contents, problem
end

---@param slot string|integer
---@param chosen table the options
---@return true?
---@return string? problem
local function write_now(slot, chosen)
  local contents, problem = describe_game(slot, chosen)
  if not contents then
    return nil, problem
  elseif chosen.objects then
    warn_of_coroutines()
  end
  pending.is_game_saved = true
  return saves:write(slot, contents, SAVE_KEYS)
end

---Refuses at once what it can, since nobody is there to be told later.
---@param slot string|integer
---@param chosen table the options
---@return true?
---@return string? problem
local function write_once_started(slot, chosen)
  saves.check_name(slot)
  local contents, problem = describe_game(slot, chosen)
  if not contents then
    return nil, problem
  end
  pending.put_off(function()
    local is_written, reason = write_now(slot, chosen)
    if not is_written then
      log.warn(reason --[[@as string]])
    end
  end)
  return true
end

---@class retrace.SaveOptions
---@field info? table plain data for a menu of saves, such as a title
---@field version? number the game's own, 1 by default; `on_load` is given it
---@field objects? boolean false keeps only the scene's name and shared state

---Saves the scene's name, shared state and the objects as they are now. From a `start`, it waits until
---the scene has started, or in play until the end of the tick.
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
  local is_starting = pending.change == "starting" or origins.starting
  local write = chosen.objects and is_starting and write_once_started or write_now
  return write(slot, chosen)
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

---Gives a scene the overrides that it was loaded with, as far as they still apply.
---@param scene retrace.Document
---@param contents table
local function override(scene, contents)
  local decoder = Decoder.new(contents.tables)
  scene.overrides = {}
  for _, pair in ipairs(type(contents.overrides) == "table" and contents.overrides or {}) do
    if type(pair) == "table" and type(pair[1]) == "string" then
      local given = { path = pair[1], value = decoder:decode(pair[2]) }
      local problem = tweaks.override_all(scene, { given })
      if problem then
        log.warn("an override in the save was left out: " .. problem)
      else
        table.insert(scene.overrides, given)
      end
    end
  end
end

---Goes back to a save at the end of this tick: its scene starts, takes the saved values, and each
---behaviour gets `on_load(version, saved)`. On failure nothing changes.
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
  if contents.format == 1 then
    format1.upgrade(contents)
  end
  override(scene, contents)
  pending.set(scene, contents)
  pending.is_game_saved = true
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
  local info = Decoder.new(contents.tables):decode(contents.info)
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
  if value == nil then
    return progress:delete(name)
  end
  local encoder = Encoder.new()
  local encoded, problem = encoder:encode(value)
  if problem then
    raise("save: value%s, which a save cannot hold", problem)
  end
  return progress:write(name, { value = encoded, tables = encoder:finish() }, { "value" })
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
  local value = contents and Decoder.new(contents.tables):decode(contents.value)
  if value == nil then
    value = default
  end
  if problem then
    return value, problem
  end
  return value
end

return api
