-- The player's options, kept from run to run in options/player.json beside their saves.
local bindings = require("retrace.core.bindings")
local buses = require("retrace.features.audio.buses")
local display = require("retrace.features.display.window")
local effects = require("retrace.core.sim.effects")
local files = require("retrace.base.files")
local input = require("retrace.core.input")
local json = require("retrace.base.json")
local log = require("retrace.base.log")
local new_storage = require("retrace.features.save.storage")
local numbers = require("retrace.base.numbers")
local tables = require("retrace.base.tables")
local vec = require("retrace.base.vec")
local window_options = require("retrace.features.options.window")

local NAME, FORMAT = "player", 1
local PARTS = { "bindings", "volumes", "window" }

local file = {}

---@param buttons any
---@return boolean
local function is_list_of_buttons(buttons)
  if type(buttons) ~= "table" or not tables.is_list(buttons) then
    return false
  end
  for _, button in ipairs(buttons) do
    if not input.button_code(button) then
      return false
    end
  end
  return true
end

---@param window table
---@return boolean
local function is_window(window)
  local size = vec.convert(window.size)
  local is_size = size ~= nil
    and math.min(size.x, size.y) >= 1
    and math.max(size.x, size.y) <= display.LARGEST
  return (window.size == nil or is_size)
    and type(window.fullscreen or false) == "boolean"
    and type(window.vsync or false) == "boolean"
end

---@param contents table
---@return string?
local function problem_with(contents)
  for _, part in ipairs(PARTS) do
    if type(contents[part]) ~= "table" then
      return ('"%s" is missing or wrong'):format(part)
    end
  end
  for action, buttons in pairs(contents.bindings) do
    if type(action) ~= "string" or not is_list_of_buttons(buttons) then
      return ('the binding of "%s" is not a list of buttons'):format(action)
    end
  end
  for bus, volume in pairs(contents.volumes) do
    if not numbers.is_finite(volume) or volume < 0 or volume > 1 then
      return ('the volume of "%s" is not from 0 to 1'):format(bus)
    end
  end
  return not is_window(contents.window) and '"window" is wrong' or nil
end

local storage = new_storage("options", FORMAT, problem_with)

---@return true?
---@return string? problem
function file.write()
  local contents = {
    bindings = json.object(bindings.keep()),
    volumes = json.object(buses.changed_volumes()),
    window = json.object(window_options.choices()),
  }
  return storage:write(NAME, contents, PARTS)
end

---@return table? contents
local function read()
  if not (effects.is_replaying or files.kind(storage:path(NAME))) then
    return nil -- so that most recordings need say nothing of it
  end
  local contents, problem = storage:read(NAME)
  if problem then
    log.warn(problem)
    return (storage:read(NAME, true))
  end
  return contents
end

---Puts the kept options into a new game.
function file.begin_game()
  local contents = read()
  if not contents then
    return
  end
  bindings.restore(contents.bindings)
  for bus, volume in pairs(contents.volumes) do
    buses.set(tostring(bus), "volume", volume)
  end
  if effects.may_write() then
    window_options.apply(contents.window)
  end
end

return file
