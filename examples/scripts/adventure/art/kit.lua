-- The colours and small parts that the adventure's pictures share.
--
-- A picture is a function that paints one thing with its feet at the origin, facing right.
local rt = require("retrace")

local draw = rt.draw

---What a picture may show of its object.
---@class Look
---@field time number seconds, for idle motion
---@field animation string the gesture being made, or ""
---@field progress number through that gesture, from 0 to 1
---@field talking boolean
---@field heading number the way that a walker faces; down the screen is toward us
---@field stride number radians through the walk cycle
---@field pace number from 0 at rest to 1 at full speed

local kit = {
  ink = "#101820",
  deep = "#1c2836",
  stone = "#2a3a4d",
  line = "#3f5670",
  dim = "#8fa3b8",
  pale = "#e8eef4",
  brass = "#e0a030",
  dark_brass = "#a8701c",
  gold = "#ffd166",
  teal = "#3fd0c9",
  dark_teal = "#238f92",
  coral = "#ff6b6b",
  dark_coral = "#c24a58",
  violet = "#9d8cff",
  dark_violet = "#6a5cc0",
  wood = "#6b4a3c",
  dark_wood = "#48323a",
  straw = "#d9b36c",
  skin = "#f2c29b",
  leaf = "#3d8f78",
}

---A steady number from 0 to 1 for each index: scatter that does not use up random numbers.
---@param index number
---@return number
function kit.scatter(index)
  return math.sin(index * 127.1) * 43758.5453 % 1
end

---Rises from 0 to 1 and falls back while the named gesture plays.
---@param look Look
---@param animation string
---@return number
function kit.gesture(look, animation)
  return look.animation == animation and math.sin(look.progress * math.pi) or 0
end

---How far a mouth is open, from 0 to 1.
---@param look Look
---@return number
function kit.chatter(look)
  return look.talking and math.abs(math.sin(look.time * 11)) or 0
end

---A rounded box, given by its middle and its bottom edge.
---@param x number
---@param bottom number
---@param width number
---@param height number
---@param color string
---@param radius? number
function kit.block(x, bottom, width, height, color, radius)
  draw.rect(x - width / 2, bottom - height, width, height, { color = color, radius = radius or 3 })
end

---A line with round ends, through flat pairs of coordinates.
---@param points number[]
---@param width number
---@param color string
function kit.stroke(points, width, color)
  draw.polyline(points, { color = color, width = width, round = true })
end

---@param width number
function kit.shadow(width)
  draw.ellipse(0, 0, width, width * 0.24, { color = "#080c14", opacity = 0.4 })
end

---An eye that blinks now and then.
---@param x number
---@param y number
---@param radius number
---@param time number
function kit.eye(x, y, radius, time)
  draw.ellipse(x, y, radius, time % 3.7 < 0.12 and 0.7 or radius * 1.2, kit.ink)
end

---@param x number
---@param y number
---@param time number
function kit.steam(x, y, time)
  for puff = 1, 3 do
    local age = (time * 0.45 + puff / 3) % 1
    local opacity = 0.4 * math.sin(age * math.pi)
    local drift = math.sin(age * 6 + puff) * 4
    draw.circle(x + drift, y - age * 30, 2 + age * 5, { color = kit.pale, opacity = opacity })
  end
end

---@param x number
---@param y number
---@param time number
function kit.snores(x, y, time)
  for letter = 1, 3 do
    local age = (time * 0.3 + letter / 3) % 1
    draw.push(x + age * 22, y - age * 40, 0, 0.6 + age * 0.6)
    draw.text("z", 0, 0, { size = 18, font = "bold", opacity = math.sin(age * math.pi) })
    draw.pop()
  end
end

---A spoked wheel whose teeth are the same size at any radius, so that any two mesh.
---@param x number
---@param y number
---@param radius number
---@param angle number
---@param color string
function kit.gear(x, y, radius, angle, color)
  local teeth = math.floor(radius / 5 + 0.5)
  draw.push(x, y, angle)
  for _ = 1, teeth do
    draw.rotate(2 * math.pi / teeth)
    draw.polygon({ radius - 8, -9, radius + 6, -5, radius + 6, 5, radius - 8, 9 }, color)
  end
  draw.circle(0, 0, radius - 11, { outline = color, width = 13 })
  for _ = 1, 5 do
    draw.rotate(2 * math.pi / 5)
    draw.line(0, 0, radius - 12, 0, { color = color, width = 4 + radius / 16 })
  end
  draw.circle(0, 0, 6 + radius / 7, color)
  draw.circle(0, 0, 2 + radius / 22, kit.ink)
  draw.pop()
end

---A clock's two hands.
---@param x number
---@param y number
---@param length number
---@param minutes number since twelve; negative shows the clock from behind
---@param color string
function kit.hands(x, y, length, minutes, color)
  for _, hand in ipairs({ { minutes / 720, 0.62, 8 }, { minutes / 60, 1, 11 } }) do
    local tip = rt.vec.from_angle((hand[1] - 0.25) * 2 * math.pi) * length * hand[2]
    local style = { color = color, width = length / hand[3], end_width = 2, round = true }
    draw.line(x, y, x + tip.x, y + tip.y, style)
  end
  draw.circle(x, y, length / 10, color)
end

---The Inspector's hat, with the middle of its brim at x, y.
---@param x number
---@param y number
function kit.hat(x, y)
  draw.push(x, y)
  local crown = { -14, 0, -17, -38, 17, -38, 14, 0 }
  draw.polygon(crown, { color = "#3a3466", outline = kit.dark_violet, width = 1.5 })
  kit.block(0, -3, 30, 8, kit.violet, 1)
  draw.circle(6, -7, 3, kit.gold)
  kit.block(0, 2, 50, 6, kit.dark_violet)
  draw.pop()
end

---@param x number
---@param y number
---@param color string
function kit.moustache(x, y, color)
  for side = -1, 1, 2 do
    draw.push(x, y)
    draw.scale(side, 1)
    draw.polygon({ 0, -3, 7, -4, 14, 0, 21, -5, 19, 3, 11, 7, 0, 3 }, color)
    draw.pop()
  end
end

return kit
