-- rt.input: what the player is doing in this tick.
local Options = require("retrace.core.schema.options")
local bindings = require("retrace.core.bindings")
local camera = require("retrace.features.display.camera")
local classes = require("retrace.project.classes")
local controls = require("retrace.features.input.controls")
local ffi = require("ffi")
local input = require("retrace.core.input")
local native = require("retrace.base.native")
local new_player = require("retrace.features.input.player")
local phase = require("retrace.core.sim.phase")
local players = require("retrace.features.input.players")
local raise = require("retrace.base.raise")
local typing = require("retrace.features.input.typing")
local vec = require("retrace.base.vec")
local wording = require("retrace.base.wording")

local C, record = native.C, input.state.tick

---A name is an action from assets/project.json, or a button: `space`, `a`, `mouse_left`, `pad_a`...
---@class retrace.input
local api = {}

---Whether it is held.
---@param name string
---@return boolean
function api.down(name)
  return input.is(name, C.BUTTON_DOWN)
end

---Whether it went down in this tick, even if it has come up again.
---@param name string
---@return boolean
function api.pressed(name)
  return input.is(name, C.BUTTON_PRESSED)
end

---Whether it came up in this tick.
---@param name string
---@return boolean
function api.released(name)
  return input.is(name, C.BUTTON_RELEASED)
end

---How far it is pushed, from 0 to 1. Only sticks and triggers give values between.
---@param name string
---@return number
function api.strength(name)
  return controls.strength(input.codes_of(name))
end

---From -1 to 1.
---@param negative string
---@param positive string
---@return number
function api.axis(negative, positive)
  return api.strength(positive) - api.strength(negative)
end

---Where the pointer is in the world.
---@return retrace.Vec
function api.pointer()
  return camera.to_world(input.view_pointer())
end

---Where the pointer is in the view.
---@return retrace.Vec
function api.view_pointer()
  return input.view_pointer()
end

---How many notches the wheel turned in this tick: x to the right, and y down.
---@return retrace.Vec
function api.wheel()
  return vec(record.wheel.x, record.wheel.y)
end

---What was typed in this tick. Reading it turns text input on, so read it only while you want it.
---@return string
function api.text()
  typing.note_request()
  return ffi.string(record.text)
end

---Hides a press from whatever runs later in this tick.
---@param name string
function api.consume(name)
  controls.consume(input.codes_of(name))
end

---The name of a button that went down in this tick. That of a gamepad has its number, as in `pad2_a`.
---@return string?
function api.last_pressed()
  local code = input.last_pressed()
  return code and ffi.string(C.input_button_name(code))
end

---Replaces an action's buttons from the next tick on. `rt.options.save` keeps them for later runs.
---@param action string
---@param buttons string[]
function api.bind(action, buttons)
  controls.bind(action, buttons)
end

---A fresh list of an action's buttons, as they were last bound.
---@param action string
---@return string[]
function api.bindings(action)
  return controls.bindings(action)
end

---The name of every action, sorted.
---@return string[]
function api.actions()
  return bindings.actions()
end

---What the player's keyboard or gamepad has on a button, or on an action's first: "Z" for `w` in France.
---@param name string
---@param device? "keyboard"|"pad" to take the first on that device; the mouse counts as the keyboard
---@return string?
function api.label(name, device)
  return controls.label(input.codes_of(name), device)
end

---Whether the window has the focus.
---@return boolean
function api.focused()
  return not record.is_unfocused
end

---The numbers of the gamepads that are plugged in.
---@return integer[]
function api.pads()
  local numbers = {}
  for pad = 1, C.INPUT_PADS do
    numbers[#numbers + 1] = record.pads[pad] ~= C.PAD_ABSENT and pad or nil
  end
  return numbers
end

---Shakes every gamepad. A player's own `rumble` shakes just theirs.
---@param strength number|{low: number?, high: number?} from 0 to 1, for both motors or for each
---@param seconds number
function api.rumble(strength, seconds)
  controls.rumble(0, strength, seconds)
end

---@type retrace.PlayerInput[]
local views = {}
for number = 1, players.MOST do
  views[number] = new_player(number)
  classes.name_own(views[number], ("rt.input.player(%d)"):format(number))
end

local DEVICES = Options.new({
  keyboard = false,
  pad = { type = "integer", default = 1, min = 1, max = C.INPUT_PADS },
})

---One player's input. Until the game calls `join` or `assign`, each player has the pad of
---their number, and player 1 has the keyboard and mouse too.
---@param number integer from 1 to 8
---@return retrace.PlayerInput
function api.player(number)
  return views[number] or raise("%s", wording.expected("a player's number, from 1 to 8", number))
end

---The numbers of the players who are there.
---@return integer[]
function api.players()
  return players.list()
end

---Call it in each tick in which players may join. Whoever presses this on a device that nobody has
---becomes the first free player, and the press is consumed.
---@param name string
---@return integer[] newcomers their numbers
function api.join(name)
  phase.require_simulating()
  return players.admit(input.codes_of(name))
end

---Gives a player these devices, which others may have too.
---@param number integer
---@param devices {keyboard: boolean?, pad: integer?}
function api.assign(number, devices)
  phase.require_simulating()
  api.player(number)
  DEVICES:check("assign", devices)
  players.assign(
    number,
    { keyboard = devices and devices.keyboard or nil, pad = devices and devices.pad }
  )
end

---Frees a player's number and devices.
---@param number integer
function api.leave(number)
  phase.require_simulating()
  api.player(number)
  players.dismiss(number)
end

return api
