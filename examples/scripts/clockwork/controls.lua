-- Clockwork's buttons, and their names on whichever device the player last touched.
local rt = require("retrace")
local steering = require("_stock.platformer.steering")

local BUTTONS = {
  recall = { "mouse_left", "q", "pad_x" },
  aim = { "tab", "pad_right_shoulder", "pad_left_shoulder" },
  use = { "e", "pad_b" },
  hint = { "h", "pad_y" },
  restart = { "r" },
}

-- Any of these shows that the device is in use.
local PAD_SIGNS = {
  "pad_a",
  "pad_b",
  "pad_x",
  "pad_y",
  "pad_start",
  "pad_left",
  "pad_right",
  "pad_stick_left",
  "pad_stick_right",
  "pad_left_shoulder",
  "pad_right_shoulder",
}
local KEY_SIGNS = { "q", "tab" }

local KEY_NAMES = {
  move = "A and D",
  jump = "Space",
  recall = "Q",
  use = "E",
  rewind = "Shift",
  hint = "H",
}
local NAMES = {
  keys = KEY_NAMES,
  mouse = setmetatable({ recall = "a click" }, { __index = KEY_NAMES }),
  pad = {
    move = "the stick",
    jump = "A",
    recall = "X",
    use = "B",
    rewind = "LT",
    hint = "Y",
  },
}

-- The hints along the bottom. Each shows from one room to another, so that they come a few at a time.
local LEGEND = {
  { keys = "A D: move", pad = "Stick: move", from = 1, to = 2 },
  { keys = "Space: jump", pad = "A: jump", from = 1, to = 2 },
  { keys = "Click or Q: Recall", pad = "X: Recall", from = 1 },
  { keys = "Tab: aim", pad = "RB: aim", from = 4 },
  { keys = "E: use", pad = "B: use", from = 3 },
  { keys = "Shift: rewind", pad = "LT: rewind", from = 2 },
  { keys = "R: restart", from = 3 },
  { keys = "H: hint", pad = "Y: hint", from = 2 },
  { keys = "Esc: pause", pad = "Start: pause", from = 3 },
}

local latest = rt.shared("clockwork_controls", { device = "mouse", pointer = rt.vec.zero })

local controls = {}

---Notes which device is in use. Call it once a tick.
function controls.watch()
  local pointer = rt.input.view_pointer()
  if steering.pressed(PAD_SIGNS) then
    latest.device = "pad"
  elseif steering.pressed(KEY_SIGNS) then
    latest.device = "keys"
  elseif pointer ~= latest.pointer or rt.input.pressed("mouse_left") then
    latest.device = "mouse"
  end
  latest.pointer = pointer
end

---@return boolean
function controls.is_mouse()
  return latest.device == "mouse"
end

---@param action "recall"|"aim"|"use"|"hint"|"restart"
---@return boolean
function controls.pressed(action)
  return steering.pressed(BUTTONS[action])
end

---Puts the name of a button in place of each action in braces, as in "Jump with {jump}."
---@param text string
---@return string
function controls.spell(text)
  return (text:gsub("{(%l+)}", NAMES[latest.device]))
end

---The hints for a room, as `demo_frame` takes them.
---@param room integer
---@return string
function controls.legend(room)
  local hints = {}
  for _, hint in ipairs(LEGEND) do
    if room >= hint.from and room <= (hint.to or room) then
      hints[#hints + 1] = hint[latest.device == "pad" and "pad" or "keys"]
    end
  end
  return table.concat(hints, " | ")
end

return controls
