-- The heroine, seen from any side. Each part has a place round her, so she turns without a jump.
local kit = require("adventure.art.kit")
local rt = require("retrace")
local story = require("story")

local draw, block, stroke = rt.draw, kit.block, kit.stroke
local cos, sin, pi = math.cos, math.sin, math.pi

local HAIR, DARK_HAIR = "#8a4630", "#6e3626"
local HEAD, FACE_SPREAD = 20, 1.5 -- a radius, and radians to either side of her nose
local FLOOR_SLANT = 0.3 -- how far down the screen a pixel toward us is
local TO_THE_AUDIENCE = 0.5 -- like an actor, she shows some of her face when she stands side on

---Where a point that is ahead of her and to her right appears.
---@param facing number
---@param ahead number
---@param right number
---@return number x
---@return number nearness positive on our side of her
local function place(facing, ahead, right)
  local spot = rt.vec(ahead, right):rotated(facing)
  return spot.x, spot.y
end

---@param look Look
---@param facing number
---@param side number
local function leg(look, facing, side)
  local lift = math.max(0, cos(look.stride) * side) * 7 * look.pace
  local x, near = place(facing, sin(look.stride) * side * look.pace * 14, side * 7)
  local y = near * FLOOR_SLANT - lift
  stroke({ place(facing, 0, side * 6), -32, x, y - 5 }, 7, kit.line)
  local toe_x, toe_near = place(facing, 7, 0)
  stroke({ x, y - 4, x + toe_x, y - 4 + toe_near * FLOOR_SLANT }, 8, kit.wood)
end

---@param look Look
---@param facing number
---@param side number
local function arm(look, facing, side)
  local cheer = kit.gesture(look, "cheer")
  local reach = side * cos(facing) >= 0 and kit.gesture(look, "reach") or 0
  local ahead = -sin(look.stride) * side * look.pace * 14 + reach * 34
  local x, near = place(facing, ahead, side * (19 + cheer * 12 - reach * 9))
  local y = -13 - reach * 20 - cheer * 46 + near * FLOOR_SLANT * 0.5
  stroke({ place(facing, 0, side * 11), -36, x, y }, 8, kit.dark_teal)
  draw.circle(x, y + 2, 4.5, kit.skin)
end

---@param look Look
---@param facing number
local function scarf_end(look, facing)
  local flutter = sin(look.time * 9) * (1 + look.pace * 3)
  local knot, bend = place(facing, -9, 3), place(facing, -19, 5)
  local tip = place(facing, -22 - look.pace * 14, 7 + flutter)
  stroke(
    { knot, -43, bend, -35 - look.pace * 6, tip, -22 - look.pace * 15 + flutter },
    7,
    kit.brass
  )
end

---@param facing number
local function coat(facing)
  local hem = 17 + 3 * math.abs(sin(facing))
  draw.polygon({ -11, -44, 11, -44, hem, 2, -hem, 2 }, { color = kit.teal, to = "#2aa5a6" })
  local front = math.max(0, math.min(1, sin(facing) * 4))
  draw.circle(12 * cos(facing), -27, 2, { color = kit.gold, opacity = front })
  draw.circle(14 * cos(facing), -15, 2, { color = kit.gold, opacity = front })
  local belt = { color = kit.dark_teal, radius = 2, opacity = math.max(0, -sin(facing)) }
  draw.rect(-8 * cos(facing) - 7, -15, 14, 5, belt)
end

---The part of her head's ball, below the fringe, that is face and can be seen.
---@param facing number from -pi / 2 to 3 pi / 2
local function skin(facing)
  local from, to = math.max(0, facing - FACE_SPREAD), math.min(pi, facing + FACE_SPREAD)
  if to - from < 0.2 then
    return
  end
  local points = {}
  for step = 0, 8 do
    local y = -7 + step * 3.3
    local radius = math.sqrt(HEAD * HEAD - y * y)
    table.insert(points, 1, rt.vec(radius * cos(to), y))
    table.insert(points, rt.vec(radius * cos(from), y))
  end
  draw.polygon(points, kit.skin)
end

---Paints something that lies flat on her head, unless it is round the back.
---@param bearing number
---@param radius number
---@param y number
---@param paint fun()
local function on_head(bearing, radius, y, paint)
  if sin(bearing) > 0 then
    draw.push(radius * cos(bearing), y)
    draw.scale(math.sqrt(sin(bearing)), 1)
    paint()
    draw.pop()
  end
end

---@param look Look
---@param facing number
local function features(look, facing)
  for side = -1, 1, 2 do
    on_head(facing + side * 0.4, 18, 2, function()
      kit.eye(0, 0, 2.3, look.time)
    end)
    on_head(facing + side * 0.8, 16, 9, function()
      draw.circle(0, 0, 3.5, { color = kit.coral, opacity = 0.4 })
    end)
  end
  for lock = -2, 2 do
    on_head(facing + lock * 0.55, 16, -9 + math.abs(lock), function()
      draw.ellipse(0, 0, 7, 5, HAIR)
    end)
  end
  on_head(facing, 14, 12, function()
    draw.ellipse(0, 0, 3.2, 1 + kit.chatter(look) * 2.5, kit.dark_coral)
    if story.flag("whiskered") then
      kit.moustache(0, -2 - kit.chatter(look) * 1.5, kit.straw)
    end
  end)
end

---@param facing number
local function bun(facing)
  local x, near = place(facing, -19, 0)
  draw.circle(x, -15 + near * FLOOR_SLANT, 9, DARK_HAIR)
  draw.arc(x, -15 + near * FLOOR_SLANT, 5, 3.4, 5.6, { color = HAIR, width = 2, round = true })
end

---@param look Look
---@param facing number
local function head(look, facing)
  local faces_us = sin(facing) >= 0
  if faces_us then
    bun(facing)
  end
  draw.circle(0, 0, HEAD, HAIR)
  skin(facing)
  if sin(facing) > -0.3 then
    draw.circle(19 * cos(facing), 6, 2.4, "#e8ac84")
  end
  features(look, facing)
  if not faces_us then
    bun(facing)
  end
  if story.flag("hatted") then
    draw.rotate(-0.12 * cos(facing))
    kit.hat(0, -10)
  end
end

---@param look Look
return function(look)
  local facing = (look.heading + TO_THE_AUDIENCE * cos(look.heading) + pi / 2) % (2 * pi) - pi / 2
  local near_side, faces_us = cos(facing) >= 0 and 1 or -1, sin(facing) >= 0
  local bob = math.abs(cos(look.stride)) * 4 * look.pace + sin(look.time * 2.4)
  kit.shadow(26)
  draw.translate(0, -kit.gesture(look, "cheer") * 26)
  leg(look, facing, -near_side)
  leg(look, facing, near_side)
  draw.translate(0, -28 - bob)
  draw.rotate((look.pace * 0.08 + kit.gesture(look, "reach") * 0.3) * cos(facing))

  arm(look, facing, -near_side)
  if faces_us then
    scarf_end(look, facing)
  end
  coat(facing)
  draw.push() -- the far arm comes out from behind her coat by degrees
  draw.opacity(math.max(0, 1 - 3 * math.abs(cos(facing))))
  arm(look, facing, -near_side)
  draw.pop()
  arm(look, facing, near_side)
  if not faces_us then
    scarf_end(look, facing)
  end
  block(0, -39, 29, 9, kit.gold, 4)

  draw.translate(0, -64)
  draw.rotate(kit.chatter(look) * 0.04)
  head(look, facing)
end
