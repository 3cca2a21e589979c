-- Which devices each player has, and so what an action means to each.
local bindings = require("retrace.core.bindings")
local input = require("retrace.core.input")
local native = require("retrace.base.native")
local state = require("retrace.core.sim.state")
local tables = require("retrace.base.tables")

local C, record = native.C, input.state.tick

---@class retrace.Devices
---@field keyboard? boolean the mouse too
---@field pad? integer

local players = {}

players.MOST = C.INPUT_PADS

---`joined` is false until the game first seats or dismisses a player. A save leaves it alone, since it
---may be loaded with other devices in other hands.
players.state_table = state.new(
  "players",
  { joined = false },
  { outlives_scenes = true, is_saved = false }
)
local values = players.state_table.values

---@type retrace.Devices
local NOTHING = {}
---@type retrace.Devices[]
local DEFAULTS = {}
for number = 1, players.MOST do
  DEFAULTS[number] = { pad = number, keyboard = number == 1 or nil }
end

---@param number integer
---@return retrace.Devices
function players.devices(number)
  return (values.joined or DEFAULTS)[number] or NOTHING
end

---@param number integer
---@param devices retrace.Devices
function players.assign(number, devices)
  values.joined = values.joined or {}
  values.joined[number] = devices
end

---@return integer[] numbers of those who have joined, or by default of those who have a device
function players.list()
  local numbers = {}
  for number = 1, players.MOST do
    local by_default = number == 1 or record.pads[number] ~= C.PAD_ABSENT
    if values.joined and values.joined[number] or not values.joined and by_default then
      numbers[#numbers + 1] = number
    end
  end
  return numbers
end

---@param number integer
function players.dismiss(number)
  local joined = {}
  for _, other in ipairs(players.list()) do
    joined[other] = other ~= number and tables.copy(players.devices(other)) or nil
  end
  values.joined = joined
end

---The code that a button has for whoever has these devices, if they have it at all.
---@param code integer
---@param devices retrace.Devices
---@param is_own boolean it is bound for this player alone, who then has it whoever's it is
---@return integer?
local function code_for(code, devices, is_own)
  local pad = C.input_button_pad(code)
  if pad == 0 then
    return devices.pad and C.input_button_on_pad(code, devices.pad)
  elseif is_own or pad == devices.pad or (pad < 0 and devices.keyboard) then
    return code
  end
  return nil
end

---@param codes integer[]
---@param devices retrace.Devices
---@param is_own boolean
---@return integer[]
local function codes_for(codes, devices, is_own)
  local found = {}
  for _, code in ipairs(codes) do
    found[#found + 1] = code_for(code, devices, is_own)
  end
  return found
end

---Makes the function that gives a name's codes for one player. It makes no garbage once it has met
---the name.
---@param number integer
---@return fun(name: string): integer[]
function players.resolver(number)
  local cache = {}
  return function(name)
    local known = cache[name]
    if not known then
      known = { key = bindings.key(tostring(name), number) }
    end
    local own, devices = bindings.now(known.key), players.devices(number)
    local source = own and input.codes_in(own) or input.codes_of(name)
    if known.source ~= source or known.pad ~= devices.pad or known.keyboard ~= devices.keyboard then
      known.source, known.pad, known.keyboard = source, devices.pad, devices.keyboard
      known.codes = codes_for(source, devices, own ~= nil)
      cache[name] = known
    end
    return known.codes
  end
end

---@param devices retrace.Devices one device
---@return boolean
local function is_taken(devices)
  for _, other in next, values.joined or NOTHING do
    if (devices.pad and other.pad == devices.pad) or (devices.keyboard and other.keyboard) then
      return true
    end
  end
  return false
end

---@return integer?
local function free_number()
  for number = 1, players.MOST do
    if not (values.joined and values.joined[number]) then
      return number
    end
  end
  return nil
end

---@type retrace.Devices[]
local SINGLE_DEVICES = { { keyboard = true } }
for pad = 1, C.INPUT_PADS do
  table.insert(SINGLE_DEVICES, { pad = pad })
end

---Seats a player for each free device on which one of these buttons was pressed, and uses the press up.
---@param codes integer[]
---@return integer[] newcomers
function players.admit(codes)
  values.joined = values.joined or {}
  local newcomers = {}
  for _, devices in ipairs(SINGLE_DEVICES) do
    for _, wanted in ipairs(codes) do
      local code = code_for(wanted, devices, false)
      local is_pressed = code and bit.band(record.buttons[code], C.BUTTON_PRESSED) ~= 0
      local number = is_pressed and not is_taken(devices) and free_number()
      if code and number then
        players.assign(number, { keyboard = devices.keyboard, pad = devices.pad })
        input.consume_press(code)
        table.insert(newcomers, number)
      end
    end
  end
  return newcomers
end

return players
