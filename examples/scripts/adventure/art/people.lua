-- Everyone in the adventure.
local kit = require("adventure.art.kit")
local rt = require("retrace")
local story = require("story")

local draw, block, stroke = rt.draw, kit.block, kit.stroke

---@type table<string, fun(look: Look)>
local people = { wren = require("adventure.art.wren") }

function people.guard(look)
  local salute, halt = kit.gesture(look, "salute"), kit.gesture(look, "halt")
  kit.shadow(32)
  for side = -1, 1, 2 do
    block(side * 9, -6, 13, 44, kit.line)
    block(side * 10, 0, 19, 10, kit.ink, 4)
  end
  -- The key in his back turns, so from the front it seems to widen and narrow.
  local key = math.abs(math.cos(look.time * 1.5))
  stroke({ -20, -74, -38, -74 }, 5, kit.brass)
  draw.ellipse(-41, -74 - key * 8, 6, 2 + key * 7, kit.brass)
  draw.ellipse(-41, -74 + key * 8, 6, 2 + key * 7, kit.brass)

  draw.rect(-23, -102, 46, 58, { color = kit.coral, to = kit.dark_coral, radius = 9 })
  stroke({ -17, -98, 17, -58 }, 5, kit.pale)
  block(0, -48, 46, 8, kit.ink, 1)
  block(0, -47, 11, 10, kit.gold, 2)
  local elbow_x, elbow_y = -28 - salute * 14, -76 - salute * 26
  stroke({ -23, -95, elbow_x, elbow_y, -26 + salute * 10, -58 - salute * 68 }, 9, kit.dark_coral)

  draw.push(36, -62, -halt * 0.9)
  stroke({ 0, 60, 0, -100 }, 4, kit.wood)
  draw.polygon({ 0, -130, 8, -106, 0, -96, -8, -106 }, kit.gold) -- a spare minute hand
  draw.pop()
  stroke({ 23, -95, 35, -66 }, 9, kit.dark_coral)
  draw.circle(36, -63, 6, kit.pale)
  block(-22, -96, 16, 7, kit.gold)
  block(22, -96, 16, 7, kit.gold)

  block(0, -108, 34, 26, "#c3d0dd", 6)
  block(0, -100 + kit.chatter(look) * 4, 26, 8, kit.dim)
  kit.eye(-6, -122, 2.3, look.time + 1)
  kit.eye(8, -122, 2.3, look.time + 1)
  draw.circle(-11, -114, 3.5, kit.coral)
  draw.circle(12, -114, 3.5, kit.coral)
  draw.rect(-18, -164, 36, 34, { color = kit.deep, outline = kit.line, radius = 5 })
  block(2, -128, 44, 5, kit.ink)
  draw.circle(0, -146, 5, kit.gold)
  draw.ellipse(math.sin(look.time * 2), -172, 5, 11, kit.coral)
end

function people.owl(look)
  local awake, flap = story.flag("night"), kit.gesture(look, "flap")
  draw.translate(0, -flap * 12)
  draw.rotate(awake and 0 or math.sin(look.time * 0.9) * 0.06)
  for side = -1, 1, 2 do
    draw.push(side * 25, -48, -side * (0.15 + flap * (1 + math.sin(look.time * 24) * 0.4)))
    draw.ellipse(0, 18, 10, 24, kit.dark_violet)
    draw.pop()
    draw.polygon({ side * 10, -78, side * 29, -94, side * 26, -66 }, kit.dark_violet)
  end
  draw.rect(-28, -82, 56, 84, { color = kit.violet, to = kit.dark_violet, radius = 26 })
  draw.ellipse(0, -20, 19, 22, "#d9d2ff")
  for x = -13, 13, 26 do
    draw.circle(x, -58, 12, { color = kit.pale, outline = kit.brass, width = 2 })
    kit.eye(x + 1, -56, 4, look.time + 2)
    if not awake then
      draw.arc(x, -57, 11.5, math.pi, 2 * math.pi, { color = kit.dark_violet, fill = true })
    end
  end
  draw.polygon({ -5, -49, 5, -49, 0, -39 + kit.chatter(look) * 4 }, kit.gold)
end

function people.heron(look)
  local shiver = story.flag("heron_warm") and 0 or math.sin(look.time * 40) * 0.9
  local sip = kit.gesture(look, "sip")
  kit.shadow(24)
  stroke({ -10, -1, 9, -1, 0, -1, 0, -68 }, 3, kit.brass)
  stroke({ -4, -68, -20, -42, 0, -38 }, 3, kit.dark_brass)
  local dip = math.sin(look.time * 1.3) * 3
  stroke({ 6, -80, 80, -142, 134, -158 + dip }, 2.5, kit.straw)
  draw.line(134, -158 + dip, 134, -66 + dip, { color = kit.pale, opacity = 0.5 })
  draw.circle(134, -64 + dip, 4, kit.coral)

  draw.translate(shiver, 0)
  draw.polygon({ -50, -62, -18, -102, 14, -104, 24, -86, 8, -64 }, "#b4c4d4")
  draw.polygon({ -46, -64, -14, -96, 10, -90, -2, -72 }, "#7d93ab")
  stroke({ 12, -98, 20, -116, 8, -134, 12, -152 }, 10, kit.pale)
  block(16, -102, 22, 9, kit.coral, 4)
  stroke({ 10, -104, 2, -86 }, 6, kit.dark_coral)
  if story.flag("heron_warm") then
    block(32, -84 - sip * 18, 14, 13, kit.teal, 4)
    kit.steam(32, -100 - sip * 18, look.time)
  end

  draw.translate(14, -156)
  draw.rotate(0.12 + sip * 0.9)
  draw.polygon({ 8, 0, 44, 3 + kit.chatter(look) * 7, 8, 6 }, kit.dark_brass)
  draw.polygon({ 8, -4, 48, 2, 8, 3 }, kit.gold)
  draw.ellipse(0, 0, 13, 10, kit.pale)
  kit.eye(4, -1, 2, look.time + 0.5)
  draw.polygon({ -22, 0, -10, -10, -7, -19, 6, -19, 10, -10, 17, -6 }, kit.brass)
end

function people.cat(look)
  local asleep = not story.flag("cat_fed") or story.flag("night")
  local breath = math.sin(look.time * 1.8) * 1.2 + kit.gesture(look, "stretch") * 10
  local flick = math.sin(look.time * (asleep and 1.2 or 4)) * 5
  stroke({ -22, -8, -34, -10, -39 + flick, asleep and 10 or -30 }, 7, kit.dark_brass)
  draw.ellipse(-2, -14 - breath / 2, 27, 15 + breath / 2, kit.brass)
  for x = -16, 2, 9 do
    stroke({ x, -26 - breath, x - 1, -18 - breath }, 3, kit.dark_brass)
  end
  draw.ellipse(16, -2, 9, 4, kit.pale)
  draw.translate(21, asleep and -16 or -26)
  draw.polygon({ -13, -4, -12, -21, -1, -11, 11, -21, 13, -4 }, kit.dark_brass)
  draw.ellipse(0, 0, 15, 13, "#f0b64e")
  for x = -5, 7, 12 do
    draw.ellipse(x, -1, 2.6, asleep and 0.8 or 3, kit.ink)
  end
  draw.ellipse(1, 5, 2.2, 1.5 + kit.chatter(look) * 2.5, kit.dark_coral)
  if asleep then
    kit.snores(8, -30, look.time)
  end
end

function people.sweeper(look)
  local running = not story.flag("sweeper_off")
  local time = running and look.time or 0
  kit.shadow(34)
  kit.gear(0, -16, 15, time * 7, kit.line)
  draw.push(0, -20, running and math.sin(time * 8) * 0.06 or 0.16)
  draw.rect(-24, -50, 48, 48, { color = kit.brass, to = kit.dark_brass, radius = 9 })
  block(0, -22, 48, 4, kit.dark_wood, 0)
  draw.arc(0, -52, 19, math.pi, 2 * math.pi, { color = kit.dim, fill = true })
  stroke({ -6, -70, -9, -84 }, 2, kit.dim)
  local lamp = running and kit.coral or kit.deep
  draw.circle(-9, -86, 4, { color = lamp, glow = running and 10 or 0 })
  draw.circle(7, -60, 5, running and kit.teal or kit.deep)
  draw.pop()

  draw.push(22, -52, -0.5 + math.sin(time * 12) * 0.35)
  stroke({ 0, -26, 0, 42 }, 4, kit.wood)
  block(0, 44, 26, 7, kit.dark_coral)
  if not story.flag("plucked") then
    draw.polygon({ -12, 44, 12, 44, 19, 62, -19, 62 }, kit.straw)
  end
  draw.pop()
  stroke({ 6, -50, 22, -52 }, 6, kit.dim)
  if running then
    kit.steam(66, -2, time * 4)
  end
end

function people.tortoise(look)
  kit.shadow(44)
  for x = -24, 20, 44 do
    block(x + math.sin(look.time * 2 + x) * 2, 0, 16, 22, "#6fb08a", 6)
  end
  stroke({ 26, -24, 46, -36, 50, -56 }, 13, "#6fb08a")
  draw.arc(0, -16, 40, math.pi, 2 * math.pi, { color = kit.wood, fill = true })
  for x = -22, 22, 22 do
    draw.circle(x, -38 + math.abs(x) * 0.4, 8, { outline = kit.straw, width = 1.5 })
  end
  block(0, -12, 86, 7, kit.straw)
  draw.ellipse(54, -64, 16, 13, "#86c79e")
  draw.circle(60, -68, 6, { outline = kit.gold, width = 1.5 })
  kit.eye(60, -68, 2, look.time * 0.4)
  kit.moustache(60, -56 - kit.chatter(look) * 1.5, kit.pale)
  if story.flag("hat_returned") then
    kit.hat(52, -76)
  end
end

return people
