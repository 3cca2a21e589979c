-- What `rt.input` and each player's view of it have in common, and the checks on their arguments.
local Options = require("retrace.core.schema.options")
local bindings = require("retrace.core.bindings")
local display = require("retrace.features.display.window")
local effects = require("retrace.core.sim.effects")
local input = require("retrace.core.input")
local labels = require("retrace.features.input.labels")
local native = require("retrace.base.native")
local numbers = require("retrace.base.numbers")
local modules = require("retrace.project.modules")
local phase = require("retrace.core.sim.phase")
local raise = require("retrace.base.raise")
local tables = require("retrace.base.tables")
local wording = require("retrace.base.wording")

local C, record = native.C, input.state.tick

local controls = {}

local RUMBLE_OPTIONS = Options.new({ low = 0, high = 0 })
local LONGEST_RUMBLE_SECONDS = 60

---@param codes integer[]
---@return number
function controls.strength(codes)
  local strongest = 0
  for at = 1, #codes do
    strongest = math.max(strongest, record.strength[codes[at]])
  end
  return strongest
end

---@param codes integer[]
function controls.consume(codes)
  for _, code in ipairs(codes) do
    input.consume_press(code)
  end
end

---@param codes integer[]
---@param device any "keyboard", "pad" or nil
---@return string?
function controls.label(codes, device)
  if device ~= nil and device ~= "keyboard" and device ~= "pad" then
    raise("label: %s", wording.expected('"keyboard" or "pad"', device))
  end
  for _, code in ipairs(codes) do
    if not device or (device == "pad") == (C.input_button_pad(code) >= 0) then
      return labels.of(code)
    end
  end
  return nil
end

---@param action any
---@param player integer?
---@return string[]
function controls.bindings(action, player)
  local own = type(action) == "string" and bindings.coming(bindings.key(action, player))
  local buttons = own or bindings.coming(action)
  return tables.copy(buttons or raise("%s", wording.unknown("action", action, bindings.actions())))
end

---@param action any
---@param buttons any
---@param player integer?
function controls.bind(action, buttons, player)
  if not modules.is_loading() then -- a top level only declares, and does so again at each reload
    phase.require_simulating()
  end
  local actions = bindings.actions()
  local declares = modules.is_loading()
    and type(action) == "string"
    and action:find("^[%a_][%w_]*$")
  if not (tables.index_of(actions, action) or declares) then
    local problem = wording.unknown("action", action, actions)
    raise('bind: %s (add a new one to "actions" in assets/project.json)', problem)
  elseif type(buttons) ~= "table" or not tables.is_list(buttons) then
    raise("bind: %s", wording.expected('a list of buttons, such as { "space", "pad_a" }', buttons))
  end
  for _, button in ipairs(buttons) do
    if not input.button_code(button) then
      raise("bind: %s", wording.unknown("button", button, input.codes))
    end
  end
  bindings.set(bindings.key(action, player), tables.copy(buttons))
end

---@param pad integer? 0 is every pad, and nil is none
---@param strength any
---@param seconds any
function controls.rumble(pad, strength, seconds)
  local motors = type(strength) == "table" and strength or { low = strength, high = strength }
  RUMBLE_OPTIONS:check("rumble", motors)
  if not numbers.is_finite(seconds) then
    raise("rumble: %s", wording.expected("how many seconds, after the strength", seconds))
  end
  if pad and effects.may_write() then
    local low, high = numbers.clamp(motors.low or 0, 0, 1), numbers.clamp(motors.high or 0, 0, 1)
    display.rumble(pad, low, high, numbers.clamp(seconds, 0, LONGEST_RUMBLE_SECONDS))
  end
end

return controls
