-- Brings the game's input, which has been that of the past, into line with the real devices.
local ffi = require("ffi")
local input = require("retrace.core.input")
local native = require("retrace.base.native")

local C = native.C

---@param now any an `InputRecord`, as is `past`
---@param past any
---@param send retrace.Send
local function send_hardware(now, past, send)
  for pad = 1, C.INPUT_PADS do
    if now.pads[pad] ~= past.pads[pad] then
      send(C.INPUT_PAD, { pad = pad, code = now.pads[pad] })
    end
  end
  for code = 0, C.INPUT_KEYS - 1 do
    local label = ffi.string(now.labels[code])
    if label ~= ffi.string(past.labels[code]) then
      send(C.INPUT_LABEL, { code = code, text = label })
    end
  end
  if now.is_unfocused ~= past.is_unfocused then
    send(C.INPUT_FOCUS, { code = now.is_unfocused and 0 or 1 })
  end
end

---@param devices any an `Input`
---@param send retrace.Send
local function send_buttons(devices, send)
  local now = devices.pending
  for code = 0, C.input_button_count() - 1 do
    local is_tapped = bit.band(now.buttons[code], C.BUTTON_PRESSED) ~= 0
    local is_echo = C.input_button_pad(code) == 0 and now.last_pressed ~= code -- of one pad's button
    if is_tapped and not is_echo then -- a tap since the last live tick is not lost
      if C.input_own_strength(input.state, code) ~= 0 then
        send(C.INPUT_RELEASE, { code = code })
      end
      send(C.INPUT_PRESS, { code = code })
    end
    local is_down = C.input_own_strength(devices, code) >= 0.5
    if C.input_own_strength(input.state, code) ~= (is_down and 1 or 0) then
      send(is_down and C.INPUT_PRESS or C.INPUT_RELEASE, { code = code })
    end
  end
end

---@param devices any the `Input` that has followed them
---@param send retrace.Send
return function(devices, send)
  local now = devices.pending
  send(C.INPUT_POINTER, { x = now.pointer.x, y = now.pointer.y })
  send_hardware(now, input.state.pending, send)
  send_buttons(devices, send)
  if now.wheel.x ~= 0 or now.wheel.y ~= 0 then
    send(C.INPUT_WHEEL, { x = now.wheel.x, y = now.wheel.y })
  end
  if now.text[0] ~= 0 then
    send(C.INPUT_TEXT, { text = ffi.string(now.text) })
  end
end
