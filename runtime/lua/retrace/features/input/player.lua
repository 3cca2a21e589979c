-- What `rt.input.player` gives.
local bindings = require("retrace.core.bindings")
local controls = require("retrace.features.input.controls")
local input = require("retrace.core.input")
local native = require("retrace.base.native")
local players = require("retrace.features.input.players")

local C = native.C

---`rt.input`, for one player's devices alone. Keep the player's number in state, and not this.
---@class retrace.PlayerInput
---@field down fun(name: string): boolean
---@field pressed fun(name: string): boolean
---@field released fun(name: string): boolean
---@field strength fun(name: string): number
---@field axis fun(negative: string, positive: string): number
---@field consume fun(name: string)
---@field label fun(name: string, device: string?): string?
---@field bind fun(action: string, buttons: string[]) for this player, who then has those keys whoever has the keyboard
---@field bindings fun(action: string): string[]
---@field rumble fun(strength: number|table, seconds: number)
---@field devices fun(): {keyboard: boolean?, pad: integer?}

---@param buttons string[]
---@return string[]
local function on_pads(buttons)
  local found = {}
  for _, button in ipairs(buttons) do
    found[#found + 1] = button:match("^pad%d?_.*")
  end
  return found
end

---@param number integer
---@return retrace.PlayerInput
return function(number)
  local codes_of, player = players.resolver(number), {}

  function player.down(name)
    return input.any(codes_of(name), C.BUTTON_DOWN)
  end

  function player.pressed(name)
    return input.any(codes_of(name), C.BUTTON_PRESSED)
  end

  function player.released(name)
    return input.any(codes_of(name), C.BUTTON_RELEASED)
  end

  function player.strength(name)
    return controls.strength(codes_of(name))
  end

  function player.axis(negative, positive)
    return player.strength(positive) - player.strength(negative)
  end

  function player.consume(name)
    controls.consume(codes_of(name))
  end

  function player.label(name, device)
    return controls.label(codes_of(name), device)
  end

  function player.bind(action, buttons)
    controls.bind(action, buttons, number)
  end

  function player.bindings(action)
    local buttons = controls.bindings(action, number)
    if players.devices(number).keyboard or bindings.coming(bindings.key(action, number)) then
      return buttons
    end
    return on_pads(buttons) -- or binding these again would give this player another's keys
  end

  function player.rumble(strength, seconds)
    controls.rumble(players.devices(number).pad, strength, seconds)
  end

  function player.devices()
    local devices = players.devices(number)
    return { keyboard = devices.keyboard, pad = devices.pad }
  end

  return player
end
