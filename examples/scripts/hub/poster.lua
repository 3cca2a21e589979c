-- An entry of the hub that is two cards high, for the demo that needs the headroom.
local Sky = require("heights.sky")
local draw_ball = require("heights.ball_look")
local draw_star = require("heights.star_look")
local entry = require("hub.entry")
local rt = require("retrace")

local draw = rt.draw

local HEIGHT = 545
local GOLD = "#ffd166"

local Poster = rt.behaviour(entry.declaration())

Poster.update = entry.update

function Poster:ui()
  entry.ui(self, HEIGHT)
end

---A block whose top has its middle at x, y.
local function block(x, y, width, top, side)
  local left, right = x - width / 2, x + width / 2
  draw.polygon({ left, y + 34, right, y + 34, x + 6, y + 34 + width / 2 }, "#3a3060")
  draw.rect(left, y + 16, width, 20, { color = side, to = "#4a3c68" })
  draw.rect(left, y - 22, width, 42, { color = top, radius = 3 })
end

-- Along the top, over the edge and down.
local function fall(progress)
  local air = math.max(0, progress - 0.35) / 0.65
  return rt.vec(40 + 130 * progress, 104 + 230 * air * air)
end

---@param time number
local function picture(time)
  local phase = time % 4.4
  local progress = math.min(1, phase / 1.8) - math.max(0, phase - 2) / 2.4
  block(186, 70 + 26 * math.sin(time), 44, "#f0b850", "#a8701c")
  block(52, 100, 76, "#58b888", "#6a5080")
  block(64, 270, 60, "#e0c8c4", "#8a78a8")
  draw.push(150, 262)
  draw.glow(0, 0, 36, GOLD .. "80")
  draw_star(13, true)
  draw.pop()
  if phase > 2 then
    local way = {}
    for step = 0, 24 do
      way[step + 1] = fall(progress * step / 24) - rt.vec(0, 9)
    end
    draw.polyline(way, { color = GOLD, width = 2.5, glow = 9, round = true })
  end
  local at, roll = fall(progress), progress * 11
  draw.translate(at.x, at.y)
  draw_ball(11, rt.vec(math.sin(roll), 0, math.cos(roll)), rt.vec(0, 1, 0))
end

function Poster:draw()
  entry.draw(self, HEIGHT, function(width, height)
    local scale = height / 720
    draw.push(0, 0, 0, scale)
    Sky.paint(width / scale, 720, rt.vec.zero)
    draw.pop()
    picture(self.clock)
  end)
end

return Poster
