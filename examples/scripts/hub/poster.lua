-- An entry of the hub whose picture is made of its demo's own art.
local Sky = require("heights.sky")
local draw_ball = require("heights.ball_look")
local draw_star = require("heights.star_look")
local entry = require("hub.entry")
local rt = require("retrace")

local draw = rt.draw

local HEIGHT = 261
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
  return rt.vec(40 + 190 * progress, 54 + 110 * air * air)
end

---@type table<string, fun(time: number, width: number, height: number)>
local pictures = {}

function pictures.heights(time, width, height)
  draw.push(0, 0, 0, height / 720)
  Sky.paint(width * 720 / height, 720, rt.vec.zero)
  draw.pop()
  draw.scale(0.66)
  local phase = time % 4.4
  local progress = math.min(1, phase / 1.8) - math.max(0, phase - 2) / 2.4
  block(280, 62 + 20 * math.sin(time), 44, "#f0b850", "#a8701c")
  block(66, 50, 86, "#58b888", "#6a5080")
  draw.push(208, 100)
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

function pictures.delve(time)
  local function figure(name, size, frame, x)
    local style = { region = { size * frame, 0, size, size }, scale = 2 }
    draw.image("images/delve/" .. name .. ".png", x, 84, style)
  end
  draw.image("images/delve/gate.png", -100, -38, { anchor = { 0, 0 }, color = "#b0a8d0" })
  draw.image("images/delve/logo.png", 68, 26)
  figure("hero_1", 16, 2 + math.floor(time * 10) % 4, 30)
  figure("slime", 16, math.floor(time * 7) % 4, 192)
  figure("icons", 9, 4, 46 + 140 * math.abs(math.sin(time * 1.4)))
end

function Poster:draw()
  entry.draw(self, HEIGHT, function(width, height)
    pictures[self.scene](self.clock, width, height)
  end)
end

return Poster
