-- A few seconds of presses and clicks that depend only on a seed, as a file for --replay.
local rt, play = require("retrace"), require("retrace.testing")

-- Escape would leave for the hub.
local BUTTONS = {
  "left",
  "right",
  "up",
  "down",
  "a",
  "d",
  "w",
  "s",
  "space",
  "left_shift",
  "e",
  "r",
  "enter",
  "mouse_left",
  "mouse_left",
  "mouse_left",
  "mouse_right",
}

return function(seed, seconds)
  play.load({ objects = {} }, nil, seed)
  local lines = { rt.json.encode({ tick = seconds * 60 }) }
  for _ = 1, seconds * 5 do
    local tick, button = math.random(seconds * 60 - 60), BUTTONS[math.random(#BUTTONS)]
    local pointer = { math.random(0, 1280), math.random(60, 720) }
    lines[#lines + 1] = rt.json.encode({ tick = tick, press = button, pointer = pointer })
    lines[#lines + 1] = rt.json.encode({ tick = tick + math.random(0, 40), release = button })
  end
  return table.concat(lines, "\n")
end
