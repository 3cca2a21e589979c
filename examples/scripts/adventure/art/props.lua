-- The scenery that people walk in front of and behind.
local kit = require("adventure.art.kit")
local rt = require("retrace")
local story = require("story")
local things = require("adventure.art.things")

local draw, block, stroke = rt.draw, kit.block, kit.stroke

---@type table<string, fun(look: Look)>
local props = {}

function props.lamp(look)
  local light = (story.flag("night") and 0.6 or 0.3) + math.sin(look.time * 5) * 0.02
  draw.ellipse(0, 2, 80, 20, { color = kit.gold, opacity = light * 0.14, blend = "add" })
  block(0, 2, 22, 22, kit.ink, 5)
  block(0, 0, 7, 190, kit.ink)
  block(0, -160, 26, 4, kit.ink)
  draw.glow(0, -206, 110, { color = kit.gold, opacity = light })
  local glass = { -10, -188, -16, -222, 16, -222, 10, -188 }
  draw.polygon(glass, { color = "#fff0c0", to = kit.gold, outline = kit.ink, width = 3 })
  draw.polygon({ -22, -221, 0, -238, 22, -221 }, kit.ink)
  local moth = look.time * 2.3
  draw.ellipse(math.cos(moth) * 32, math.sin(moth * 1.7) * 16 - 208, 3, 2, kit.pale)
end

function props.fountain(look)
  kit.shadow(104)
  draw.ellipse(0, -8, 92, 26, kit.stone)
  block(0, -8, 184, 26, kit.stone, 0)
  draw.ellipse(0, -34, 92, 26, "#56708f")
  draw.ellipse(0, -34, 79, 19, { color = "#1d5f72", to = kit.dark_teal })
  for ring = 0, 1 do
    local age = (look.time * 0.4 + ring / 2) % 1
    local style = { outline = kit.teal, opacity = 1 - age }
    draw.ellipse(0, -34, 20 + age * 56, 5 + age * 13, style)
  end
  block(0, -32, 20, 62, kit.line, 6)
  draw.polygon({ -40, -100, 40, -100, 20, -84, -20, -84 }, kit.line)
  draw.ellipse(0, -100, 40, 7, { color = kit.dark_teal, outline = "#56708f", width = 3 })
  draw.circle(0, -112, 9, kit.brass)
  for drop = 1, 28 do
    local age = (look.time * 0.7 + drop / 28) % 1
    local x = (kit.scatter(drop) * 2 - 1) * 64 * age
    local y = -120 - 190 * age + 276 * age * age
    draw.circle(x, y, 2.2, { color = kit.teal, opacity = 0.8, blend = "add" })
  end
  if not story.flag("penny_taken") then
    local glint = 6 + math.sin(look.time * 4) * 5
    draw.ellipse(-44, -29, 6, 3, { color = kit.gold, glow = glint })
  end
end

function props.stall_back()
  draw.rect(-92, -170, 184, 150, { color = "#2c2440", to = kit.dark_wood })
  draw.glow(0, -120, 120, { color = kit.gold, opacity = 0.3 })
  for jar, color in ipairs({ kit.teal, kit.coral, kit.brass }) do
    block(-96 + jar * 17, -108, 12, 14 + jar % 2 * 6, color)
  end
  block(-62, -104, 56, 4, kit.wood, 1)
end

function props.stall(look)
  block(-94, 0, 7, 190, kit.wood)
  block(94, 0, 7, 190, kit.wood)
  draw.rect(-100, -56, 200, 58, { color = kit.wood, to = kit.dark_wood, radius = 4 })
  block(0, -52, 216, 9, kit.straw)
  local sign = { size = 17, font = "bold", align = "center", color = kit.gold }
  draw.text("NIGHT TEAS", 0, -38, sign)
  for stripe = 0, 7 do
    local x, color = -112 + stripe * 28, stripe % 2 == 0 and kit.dark_coral or "#f0dcc8"
    draw.polygon({ x * 0.84, -216, (x + 28) * 0.84, -216, x + 28, -178, x, -178 }, color)
    draw.arc(x + 14, -179, 14, 0, math.pi, { color = color, fill = true })
  end
  stroke({ 70, -70, 84, -84 }, 5, kit.brass)
  draw.circle(44, -76, 8, { outline = kit.dark_brass, width = 3 })
  draw.ellipse(60, -74, 16, 14, { color = kit.gold, to = kit.brass })
  draw.circle(60, -90, 3, kit.dark_brass)
  kit.steam(86, -88, look.time)
end

function props.poster()
  draw.rotate(-0.04)
  draw.rect(-27, -78, 54, 78, { color = "#f0dcc8", radius = 2 })
  draw.push(0, -34, 0, 0.72)
  draw.circle(0, 2, 15, "#86c79e")
  kit.hat(0, -8)
  kit.moustache(0, 7, kit.wood)
  draw.pop()
  stroke({ -19, -15, 19, -15 }, 3, kit.dark_coral)
  stroke({ -14, -8, 14, -8 }, 2, kit.dim)
end

function props.planter(look)
  kit.shadow(36)
  for leaf = -2, 2 do
    draw.circle(leaf * 12, -34 - (leaf % 2) * 7, 13, leaf % 2 == 0 and "#2c6f64" or kit.leaf)
  end
  for flower = -1, story.flag("daisy_picked") and 0 or 1 do
    local sway = math.sin(look.time * 1.5 + flower) * 0.12 + flower * 0.25
    draw.push(flower * 17, -54, sway, 0.6)
    things.daisy()
    draw.pop()
  end
  draw.polygon({ -33, -28, 33, -28, 26, 2, -26, 2 }, { color = "#a85a50", to = kit.dark_wood })
  block(0, -24, 72, 7, "#c06c58")
end

---@param label string
---@param side integer 1 to point right, -1 left
local function signpost(label, side)
  kit.shadow(16)
  block(0, 0, 7, 104, kit.dark_wood)
  draw.push(0, -80)
  draw.scale(side, 1)
  draw.polygon({ -44, -14, 38, -14, 54, 0, 38, 14, -44, 14 }, kit.straw)
  draw.pop()
  local style = { size = 14, font = "bold", align = "center", valign = "middle", color = kit.ink }
  draw.text(label, 0, -80, style)
end

function props.quay_sign()
  signpost("QUAY", 1)
end

function props.square_sign()
  signpost("SQUARE", -1)
end

function props.crate()
  kit.shadow(52)
  draw.rect(-40, -56, 80, 58, { color = kit.wood, to = kit.dark_wood, radius = 3 })
  draw.rect(-36, -52, 72, 50, { outline = "#8d6650", width = 6 })
  stroke({ -33, -5, 33, -49 }, 6, "#8d6650")
end

function props.barrel()
  kit.shadow(36)
  draw.rect(-28, -68, 56, 72, { color = kit.wood, to = kit.dark_wood, radius = 14 })
  block(0, -12, 57, 5, kit.line, 1)
  block(0, -46, 57, 5, kit.line, 1)
  draw.ellipse(0, -65, 22, 6, "#8d6650")
end

function props.bollard()
  kit.shadow(22)
  block(0, 2, 24, 36, kit.ink, 5)
  draw.ellipse(0, -35, 18, 8, kit.line)
  block(0, -14, 28, 5, kit.straw)
  block(0, -8, 28, 5, kit.straw)
end

function props.lever(look)
  local off = story.flag("sweeper_off")
  kit.shadow(28)
  draw.push(
    0,
    -46,
    (off and 0.7 or -0.7) + kit.gesture(look, "rattle") * math.sin(look.time * 50) / 9
  )
  stroke({ 0, 0, 0, -44 }, 5, off and kit.dim or "#b5653a")
  draw.circle(0, -46, 8, kit.coral)
  draw.pop()
  draw.rect(-22, -52, 44, 54, { color = kit.line, to = kit.stone, radius = 7 })
  draw.circle(0, -32, 6, { color = off and kit.deep or kit.teal, glow = off and 0 or 10 })
  for spot = 1, off and 0 or 5 do
    draw.circle(kit.scatter(spot) * 32 - 16, kit.scatter(spot + 9) * -20 - 4, 3, "#b5653a")
  end
end

function props.hat()
  kit.hat(0, -2)
end

function props.boot()
  kit.shadow(20)
  draw.push(0, -16, 0, 0.8)
  things.boot()
  draw.pop()
end

function props.winder(look)
  kit.shadow(62)
  block(0, 4, 108, 14, kit.dark_wood, 4)
  draw.rect(-44, -104, 88, 96, { color = kit.brass, to = kit.dark_brass, radius = 12 })
  draw.circle(0, -60, 30, { color = kit.deep, outline = kit.gold, width = 3 })
  if story.flag("key_in") then
    local turns = look.animation == "wind" and look.progress * 3 or 0
    draw.push(0, -60, turns * 2 * math.pi, 1.2)
    things.key()
    draw.pop()
  else
    local glow = 10 + math.sin(look.time * 3) * 6
    draw.rect(-6, -66, 12, 12, { color = kit.gold, glow = glow, radius = 2 })
  end
end

function props.stairs()
  draw.ellipse(0, -6, 70, 24, { color = "#080c14", outline = kit.wood, width = 5 })
  for step = 0, 2 do
    local style = { color = kit.wood, opacity = 0.9 - step * 0.3, radius = 2 }
    draw.rect(32 - step * 30, -18 + step * 3, 22, 26, style)
  end
  for x = -60, 60, 30 do
    stroke({ x, -28 + x * x / 300, x, -70 + x * x / 300 }, 3, kit.dark_brass)
  end
  stroke({ -60, -58, -30, -67, 0, -70, 30, -67, 60, -58 }, 5, kit.brass)
end

return props
