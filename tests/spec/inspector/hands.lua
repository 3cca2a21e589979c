-- Sends the inspector keys and clicks, as a window would.
local ffi = require("ffi")
local input = require("retrace.core.input")
local inspector = require("retrace.tools.inspector")
local native = require("retrace.base.native")
local retrace = require("retrace.app.retrace")

local C, ui = native.C, inspector.ui

-- With no window the view is not inset, so a place in the window is the same place in the view.
local hands = { reached_game = 0 }

local function send(kind, code, x, y, text)
  local event = native.new("InputEvent", kind, code or 0, { x or 0, y or 0 })
  ffi.copy(event.text, text or "")
  if not inspector.claims(event) and kind ~= C.INPUT_POINTER then
    hands.reached_game = hands.reached_game + 1
  end
end

local function frame()
  inspector.run()
  retrace.work()
end

local function key(...)
  for _, kind in ipairs({ C.INPUT_PRESS, C.INPUT_RELEASE }) do
    for _, name in ipairs({ ... }) do
      send(kind, input.codes[name])
    end
  end
  frame()
end

local function drag(x, y, to_x, to_y)
  send(C.INPUT_POINTER, 0, x, y)
  send(C.INPUT_PRESS, input.codes.mouse_left)
  for _, part in ipairs({ 0.5, 1 }) do
    send(C.INPUT_POINTER, 0, x + (to_x - x) * part, y + (to_y - y) * part)
    frame()
  end
  send(C.INPUT_RELEASE, input.codes.mouse_left)
  frame()
end

local function click(label, fraction)
  local item = assert(ui:find(label), label)
  local x, y = item.x + item.width * (fraction or 0.5), item.y + item.height / 2
  ui.press.time = 0 -- no two clicks of a spec make a double click
  drag(x, y, x, y)
end

local function type_in(label, text)
  click(label)
  key("left_ctrl", "a")
  send(C.INPUT_TEXT, 0, 0, 0, text)
  key("enter")
end

hands.send, hands.frame, hands.key = send, frame, key
hands.drag, hands.click, hands.type_in = drag, click, type_in

return hands
