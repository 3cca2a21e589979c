-- Shows what works what: a cable from each eye to its gate, and from each lever to its cannon.
local rt = require("retrace")

local PIECES = 20

local Cables = rt.behaviour({})

local function draw_cable(from, to, live_color)
  local points, sag = {}, 0.1 * math.abs(to.x - from.x)
  for piece = 0, PIECES do
    local share = piece / PIECES
    points[piece + 1] = from:lerp(to, share) + rt.vec(0, 4 * sag * share * (1 - share))
  end
  rt.draw.polyline(points, { color = "#0b1118", width = 5, opacity = 0.7 })
  rt.draw.polyline(points, { color = live_color or "#5b7694", width = 2, opacity = 0.7 })
end

function Cables.draw()
  for _, eye in ipairs(rt.having("clockwork/eye")) do
    local switch = eye:get("clockwork/switch")
    if switch.gate then
      draw_cable(eye.position, switch.gate.position - rt.vec(0, 80), switch.on and "#3fd0c9")
    end
  end
  for _, lever in ipairs(rt.having("clockwork/lever")) do
    local cannon = lever:get("clockwork/lever").cannon
    local breech = cannon.position - rt.vec.from_angle(cannon.angle) * 28
    draw_cable(lever.position + rt.vec(0, 14), breech, cannon:get("laser").firing and "#e0a030")
  end
end

return Cables
