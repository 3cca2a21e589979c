-- What a player would call a button: by their keyboard's layout, and by their gamepad's make.
local ffi = require("ffi")
local input = require("retrace.core.input")
local native = require("retrace.base.native")

local C, record = native.C, input.state.tick

local labels = {}

local KEYS = {
  escape = "Esc",
  iso_backslash = "<",
  mouse_left = "Left click",
  mouse_right = "Right click",
  mouse_middle = "Middle click",
}

local ANY_PAD = {
  left = "D-pad left",
  right = "D-pad right",
  up = "D-pad up",
  down = "D-pad down",
  aim_left = "R stick left",
  aim_right = "R stick right",
  aim_up = "R stick up",
  aim_down = "R stick down",
}

-- In the order of the styles: Xbox, PlayStation, Nintendo.
local BY_STYLE = {
  a = { "A", "Cross", "B" },
  b = { "B", "Circle", "A" },
  x = { "X", "Square", "Y" },
  y = { "Y", "Triangle", "X" },
  back = { "Back", "Share", "Minus" },
  start = { "Start", "Options", "Plus" },
  guide = { "Guide", "PS", "Home" },
  left_shoulder = { "LB", "L1", "L" },
  right_shoulder = { "RB", "R1", "R" },
  left_trigger = { "LT", "L2", "ZL" },
  right_trigger = { "RT", "R2", "ZR" },
  stick_click = { "LS", "L3", "L stick" },
  aim_click = { "RS", "R3", "R stick" },
}

-- Latin-1, Greek and Cyrillic: the first and last small letters, and how far back their capitals are.
local CAPITALS = {
  { 0xe0, 0xf6, 32 },
  { 0xf8, 0xfe, 32 },
  { 0x3b1, 0x3c1, 32 },
  { 0x3c3, 0x3c9, 32 },
  { 0x430, 0x44f, 32 },
  { 0x450, 0x45f, 80 },
}

---@param character string
---@return string
local function capital(character)
  if #character ~= 2 then
    return character:upper()
  end
  local point = character:byte(1) % 32 * 64 + character:byte(2) % 64
  for _, range in ipairs(CAPITALS) do
    if point >= range[1] and point <= range[2] then
      point = point - range[3]
      return string.char(0xc0 + math.floor(point / 64), 0x80 + point % 64)
    end
  end
  return character
end

---@param name string
---@return string
local function in_words(name)
  return (name:gsub("_", " "):gsub("^%l", string.upper))
end

---@param pad integer 0 stands for the first that is plugged in
---@return integer style a `PadStyle`
local function style_of(pad)
  for number = math.max(1, pad), pad == 0 and C.INPUT_PADS or pad do
    if record.pads[number] ~= C.PAD_ABSENT then
      return record.pads[number]
    end
  end
  return C.PAD_XBOX
end

---@param code integer
---@return string
function labels.of(code)
  local name, pad = ffi.string(C.input_button_name(code)), C.input_button_pad(code)
  if pad >= 0 then
    local button = name:match("_(.*)")
    return BY_STYLE[button] and BY_STYLE[button][style_of(pad)]
      or ANY_PAD[button]
      or in_words(button)
  end
  local character = input.character(record, code)
  return character and capital(character) or KEYS[name] or in_words(name)
end

return labels
