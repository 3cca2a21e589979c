-- What Wren can carry, each drawn to fit 48 pixels round the origin.
local kit = require("adventure.art.kit")
local rt = require("retrace")

local draw, block, stroke = rt.draw, kit.block, kit.stroke

---@type table<string, fun()>
local things = {}

function things.key()
  draw.push(0, 0, 0.6)
  block(0, 22, 6, 32, kit.brass, 1)
  block(0, 23, 11, 9, kit.gold, 2)
  draw.circle(-9, -12, 7, { outline = kit.gold, width = 5 })
  draw.circle(9, -12, 7, { outline = kit.gold, width = 5 })
  draw.pop()
end

function things.penny()
  draw.circle(0, 0, 15, { color = kit.gold, to = kit.brass })
  draw.circle(0, 0, 11, { outline = kit.dark_brass, width = 1.5 })
  kit.hands(0, 0, 9, 490, kit.dark_brass)
end

function things.tea()
  draw.circle(13, 5, 6, { outline = kit.dark_teal, width = 3 })
  block(-2, 17, 26, 22, kit.teal, 7)
  draw.ellipse(-2, -4, 12, 3, kit.wood)
  block(-1, 20, 36, 4, kit.pale, 2)
  kit.steam(-2, -4, draw.time())
end

function things.sardines()
  draw.rect(-21, -13, 42, 26, { color = kit.dark_coral, outline = kit.pale, width = 2, radius = 7 })
  draw.ellipse(-3, 0, 11, 5, kit.pale)
  draw.polygon({ 6, 0, 15, -6, 15, 6 }, kit.pale)
  draw.circle(-9, -1, 1.2, kit.ink)
end

function things.oil()
  draw.rect(-21, -9, 42, 26, { color = kit.line, outline = kit.pale, width = 2, radius = 7 })
  draw.ellipse(-3, 6, 13, 6, kit.gold)
  block(15, 17, 9, 30, kit.dim, 4)
  draw.polygon({ -8, -17, -4, -25, 0, -17 }, kit.gold)
  draw.circle(-4, -16, 4, kit.gold)
end

function things.hat()
  draw.push(0, 16, 0, 0.9)
  kit.hat(0, 0)
  draw.pop()
end

function things.bristles()
  kit.moustache(0, 0, kit.straw)
  block(0, 5, 5, 10, kit.dark_coral, 1)
end

function things.boot()
  draw.polygon({ -15, -20, 4, -20, 4, 2, 20, 8, 20, 17, -15, 17 }, kit.wood)
  block(2, 20, 38, 5, kit.straw, 2)
  stroke({ -8, -20, -4, -12, -9, -5 }, 3, kit.leaf)
end

function things.daisy()
  stroke({ 0, -6, 2, 10, -2, 22 }, 3, kit.leaf)
  for petal = 1, 8 do
    draw.push(0, -8, petal * math.pi / 4)
    draw.ellipse(9, 0, 6, 3.2, kit.pale)
    draw.pop()
  end
  draw.circle(0, -8, 4.5, kit.gold)
end

return things
