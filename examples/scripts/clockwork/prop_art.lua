-- The pictures of `clockwork/prop`. Each is drawn down from the middle of its top edge, and is kept
-- dull, so that nobody takes it for something to stand on.
local rt = require("retrace")
local scatter = require("clockwork.scatter")

local IRON, DARK_IRON, RIM = "#2a3a4d", "#16212d", "#364a61"
local BRASS, DARK_BRASS, WOOD, DARK_WOOD = "#5c4a28", "#3a3122", "#453528", "#2a221d"
local LIGHT = "#ffd166"
local TOOTH_PITCH = 4.5 -- a gear's radius for each tooth

---@type table<string, fun(width: number, height: number, time: number, seed: number)>
local art = {}

function art.barrels(width, height)
  local count = math.max(1, math.floor(width / (0.7 * height)))
  local each = width / count
  rt.draw.opacity(0.75)
  for index = 1, count do
    local left, top = (index - 1) * each - width / 2, index % 2 == 0 and 0.18 * height or 0
    local tall = height - top
    local staves = { color = WOOD, to = DARK_WOOD, direction = "right", radius = 12 }
    rt.draw.rect(left + 2, top, each - 4, tall + 6, staves)
    rt.draw.line(left + 0.36 * each, top, left + 0.36 * each, height, DARK_WOOD)
    rt.draw.line(left + 0.64 * each, top, left + 0.64 * each, height, DARK_WOOD)
    rt.draw.rect(left + 1, top + 0.2 * tall, each - 2, 4, IRON)
    rt.draw.rect(left + 1, top + 0.75 * tall, each - 2, 4, IRON)
  end
end

function art.bell(width, height, time)
  local half, top = width / 2, height - width
  rt.draw.line(0, 0, 0, top, { color = IRON, width = 5 })
  rt.draw.push(0, top, 0.3 * math.sin(2.5 * time))
  rt.draw.circle(0, 0.95 * width, 0.1 * width, DARK_BRASS)
  rt.draw.circle(0, 0.6 * half, 0.6 * half, BRASS)
  local skirt = { -0.6, 0.6, 0.6, 0.6, 0.7, 1.4, 1, 1.8, -1, 1.8, -0.7, 1.4 }
  rt.draw.scale(half)
  rt.draw.polygon(skirt, { color = BRASS, to = DARK_BRASS })
  rt.draw.rect(-0.68, 1.25, 1.36, 0.07, DARK_WOOD)
  rt.draw.pop()
end

function art.chain(_, height, time, seed)
  rt.draw.push(0, 0, 2 * math.sin(1.3 * time + seed) / height)
  for y = 0, height - 14, 18 do
    rt.draw.rect(-4, y, 8, 14, { outline = RIM, width = 2, radius = 4 })
    rt.draw.line(0, y + 11, 0, y + 21, { color = RIM, width = 2.5 })
  end
  rt.draw.pop()
end

function art.gear(width, _, time, seed)
  local radius = width / 2 - 6
  local teeth, metal = math.floor(radius / TOOTH_PITCH), width < 130 and DARK_BRASS or "#223040"
  rt.draw.push(0, width / 2, seed + 16 * time / radius)
  for _ = 1, teeth do
    rt.draw.rotate(2 * math.pi / teeth)
    rt.draw.rect(radius - 8, -6, 15, 12, { color = metal, radius = 3 })
  end
  for _ = 1, 5 do
    rt.draw.rotate(2 * math.pi / 5)
    rt.draw.line(0, 0, radius - 8, 0, { color = metal, width = radius / 7 })
  end
  rt.draw.circle(0, 0, radius - 4, { outline = metal, width = radius / 4.5 })
  rt.draw.circle(0, 0, radius / 4, metal)
  rt.draw.circle(0, 0, radius / 10, { color = DARK_IRON, outline = RIM })
  rt.draw.pop()
end

function art.lamp(_, height, time, seed)
  local flicker = 1 + 0.06 * math.sin(7 * time + seed) * math.sin(3.1 * time)
  rt.draw.push(0, 0, 4 * math.sin(1.1 * time + seed) / height)
  rt.draw.line(0, 0, 0, height - 16, { color = RIM, width = 2 })
  rt.draw.translate(0, height)
  local cone = { color = "#ffd16620", to = "#ffd16600", blend = "add" }
  rt.draw.polygon({ -18, 0, 18, 0, 120, 250, -120, 250 }, cone)
  rt.draw.glow(0, 4, 110 * flicker, { color = "#e0a030", opacity = 0.3 })
  rt.draw.circle(0, 1, 6, { color = "#fff1c9", glow = 6 })
  rt.draw.polygon({ -5, -18, 5, -18, 9, -11, 21, 0, -21, 0, -9, -11 }, { color = RIM, to = IRON })
  rt.draw.pop()
end

function art.pendulum(width, height, time)
  local radius = width / 2
  rt.draw.push(0, 0, 0.22 * math.sin(math.pi * time / 1.5))
  rt.draw.line(0, 0, 0, height - radius, { color = DARK_BRASS, width = 6 })
  rt.draw.circle(0, height - radius, radius, { color = BRASS, to = DARK_WOOD })
  rt.draw.circle(0, height - radius, 0.65 * radius, { outline = DARK_BRASS, width = 3 })
  rt.draw.pop()
end

-- It stands upright, with a gauge, and a joint that leaks steam.
function art.pipe(width, height, time, seed)
  rt.draw.rect(-width / 2, 0, width, height, { color = IRON, to = DARK_IRON, direction = "right" })
  for y = 30, height, 110 do
    rt.draw.rect(-width / 2 - 3, y, width + 6, 8, { color = IRON, radius = 2 })
  end
  local gauge = rt.vec(0, 0.45 * height)
  local needle = rt.vec.from_angle(-1.2 + 0.5 * math.sin(time + seed) + 0.1 * math.sin(9 * time))
  rt.draw.circle(gauge, 15, { color = DARK_IRON, outline = BRASS, width = 3 })
  rt.draw.line(gauge, gauge + needle * 10, { color = "#8fa3b8", width = 1.5 })
  for puff = 1, 5 do
    local age = (0.4 * time + puff / 5) % 1
    local steam = { color = "#8fa3b8", opacity = 0.12 * (1 - age) }
    rt.draw.circle(width / 2 + 34 * age, 142 - 56 * age * age, 2 + 13 * age, steam)
  end
end

-- Rows of books and jars.
function art.shelves(width, height, _, seed)
  local colors = { "#4d3438", "#2c4a4c", "#3d3a5c", BRASS, IRON }
  rt.draw.opacity(0.5)
  rt.draw.rect(-width / 2, 0, width, height, { color = "#14161a", outline = DARK_WOOD, width = 5 })
  for floor = 46, height, 46 do
    for x = 8 - width / 2, width / 2 - 18, 12 do
      local chance = scatter(x + seed, floor)
      local tall, color = 18 + 18 * scatter(x, floor + 1), colors[math.floor(chance * 6) + 1]
      if color then
        rt.draw.rect(
          x,
          floor - 4 - tall,
          10,
          tall,
          { color = color, radius = tall < 23 and 5 or 1 }
        )
      end
    end
    rt.draw.rect(-width / 2, floor - 4, width, 5, DARK_WOOD)
  end
end

-- A clock that has stopped at dusk, as they all have.
function art.wall_clock(width)
  local radius = width / 2
  rt.draw.push(0, radius)
  rt.draw.circle(0, 0, radius, { color = "#232c36", outline = BRASS, width = 4 })
  for hour = 1, 12 do
    rt.draw.circle(rt.vec.from_angle(hour * math.pi / 6) * (radius - 9), 1.3, "#5b7694")
  end
  local hands = { rt.vec(-0.2, 0.42) * radius, rt.vec.zero, rt.vec(-0.56, -0.32) * radius }
  rt.draw.polyline(hands, { color = "#5b7694", width = 2, round = true })
  rt.draw.pop()
end

local function draw_view(half, height, time, seed)
  rt.draw.arc(0, half, half, math.pi, 2 * math.pi, { color = "#27264d", fill = true })
  rt.draw.gradient(-half, half, 2 * half, height - half, "#27264d", "#7d4f52")
  for star = 1, 9 do
    local x, y = (1.5 * scatter(star, seed) - 0.75) * half, scatter(star, seed + 1) * height / 2
    local twinkle = 0.5 + 0.3 * math.sin(2 * time + 5 * star)
    rt.draw.circle(x, y + 0.4 * half, 1.1, { color = "#e8eef4", opacity = twinkle })
  end
  local each = half / 3
  for house = 0, 5 do
    local x, top = house * each - half, height * (0.92 - 0.14 * scatter(house, seed + 2))
    local outline = { x, height, x, top, x + each / 2, top - 8, x + each, top, x + each, height }
    rt.draw.polygon(outline, "#1d1c33")
    rt.draw.rect(x + each / 2 - 1, top + 5, 2, 3, { color = LIGHT, opacity = house % 2 * 0.7 })
  end
end

function art.window(width, height, time, seed)
  local half, frame = width / 2, { color = DARK_IRON, width = 4 }
  local shaft = { -half, height, half, height, half + 90, height + 200, 40 - half, height + 200 }
  rt.draw.polygon(shaft, { color = "#c08cc018", to = "#c08cc000", blend = "add" })
  draw_view(half, height, time, seed)
  rt.draw.line(0, 0, 0, height, frame)
  rt.draw.line(-half, half, half, half, frame)
  rt.draw.line(-half, (half + height) / 2, half, (half + height) / 2, frame)
  frame = { color = IRON, width = 7 }
  rt.draw.arc(0, half, half, math.pi, 2 * math.pi, frame)
  rt.draw.polyline({ -half, half, -half, height, half, height, half, half }, frame)
end

return art
