-- Writes Delve's tilesets, the gate on its title screen, and the hills of its endings. From the root:
--   luajit examples/assets/source/delve/tiles.lua
-- scripts/delve/tiles.lua says which tile is which.
local Sheet = require("examples.assets.source.delve.sheet")
local bit = require("bit")

local noise, floor = Sheet.noise, math.floor
local BLACK, BONE = "0b0813", "d8cfc0"
local GEM = { "286b9e", "35b6cf", "e6fffb" }
local NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8

-- Each ramp goes from dark to light.
local BIOMES = {
  cellars = {
    ground = { "2f3547", "434d61", "505c70", "5a687b", "6f8090" },
    dirt = { "3b3040", "55444b", "655252", "7b665e" },
    rock = { "1a1626", "2b2539", "4d3f52", "75595e", "977467", "c09c7f" },
    growth = { "2d6152", "478f55", "9bd464" },
  },
  caves = {
    ground = { "242a52", "343f73", "3e4d85", "475a92", "5f7ab0" },
    dirt = { "262447", "383560", "454272", "5c5a8c" },
    rock = { "14122b", "221f45", "3b3470", "5a4a9a", "7b69bd", "b2a2e8" },
    growth = { "286b9e", "35b6cf", "a5f6ee" },
  },
  garden = {
    ground = { "22382f", "35523f", "3f6047", "4a6b4d", "688a5e" },
    dirt = { "2c2a24", "433f30", "524b37", "6b6244" },
    rock = { "0f1c1c", "1a2e2b", "33504a", "55776a", "749a82", "b0cca4" },
    growth = { "7a3470", "c8589c", "ffc0dc" },
  },
  forge = {
    ground = { "33202e", "4d333d", "5b3e44", "67484a", "835f57" },
    dirt = { "2b1e28", "40303a", "4e3b42", "685054" },
    rock = { "1c0f1a", "2f1a26", "5a2733", "8a3b38", "b0573f", "e08f5a" },
    growth = { "3a2a30", "8a5a3c", "e0b060" },
  },
}

local function has(mask, side)
  return bit.band(mask, side) ~= 0
end

---Slabs of four sizes, lit from the top left.
local function flagstone(biome, variant, x, y)
  local width, height = variant % 4 >= 2 and 8 or 16, variant % 2 == 1 and 8 or 16
  local across, down = x % width, y % height
  if across == width - 1 or down == height - 1 then
    return noise(x, y, variant) < 0.3 and 2 or 1, biome.ground
  elseif down == 0 and noise(x, y, variant) < 0.7 then
    return 5, biome.ground
  end
  local tone = noise(floor(x / width), floor(y / height), variant) < 0.5 and 3 or 4
  return noise(floor(x / 2), y, variant) < 0.07 and tone - 1 or tone, biome.ground
end

local function dirt(biome, variant, x, y)
  if noise(floor(x / 2), y, variant) < 0.035 then
    return 4, biome.dirt
  elseif noise(floor(x / 2), y - 1, variant) < 0.035 then
    return 1, biome.dirt
  end
  return noise(floor((x + y % 2) / 3), floor(y / 2), variant) < 0.35 and 3 or 2, biome.dirt
end

local function crack(x, y)
  local trunk = 7 + floor(2.5 * math.sin(y * 0.8))
  return y > 1
    and y < 14
    and (x == trunk or y > 5 and y < 11 and x == 16 - y + 4 or y == 5 and x > 2 and x < 6)
end

local function stamp(rows, colors, x, y)
  local row = rows[y - 3]
  return row and x > 2 and colors[tonumber(row:sub(x - 2, x - 2))]
end

local BONES = {
  ".222......",
  "22222.....",
  "21212...2.",
  ".222...22.",
  ".2.2..2...",
  "....22....",
  ".....2....",
}
local SPROUTS = {
  ".33.......",
  "3332......",
  "2222...3..",
  ".1....332.",
  ".1.....1..",
  "....3..1..",
  "...322....",
  "....1.....",
}

local function decoration(biome, variant, x, y)
  if variant == 4 then
    return crack(x, y) and biome.ground[1]
  elseif variant == 5 then
    local depth = 6 - math.sqrt((x - 8) ^ 2 + 1.6 * (y - 8) ^ 2) + 4 * noise(x, y) - 2
    return depth > 0 and biome.growth[depth > 3.5 and 2 or 1]
  elseif variant == 6 then
    return stamp(BONES, { BLACK, BONE }, x, y)
  end
  return variant == 7 and stamp(SPROUTS, biome.growth, x, y)
end

local function bricks(biome, variant, x, y)
  local course = floor(y / 4)
  local along = x + course % 2 * 4
  if y % 4 == 3 or along % 8 == 7 then
    return 3
  end
  local tone = noise(floor(along / 8) % 2, course, variant) < 0.45 and 5 or 4
  return y % 4 == 0 and along % 8 < 5 and math.min(#biome.rock, tone + 1) or tone
end

local function ground(biome, id, x, y)
  if id >= 14 then -- a pit, with or without its far side
    local depth = y + 3 * noise(x, 0)
    local tone = id == 14
      and depth < 12
      and math.max(1, bricks(biome, 1, x, y) - 1 - floor(depth / 4))
    return id == 14 and y == 0 and biome.ground[5] or tone and biome.rock[tone] or BLACK
  end
  local tone, ramp = ((id < 8 or id == 12) and flagstone or dirt)(biome, id, x, y)
  if id >= 12 and y < 4 + (x + y) % 2 then -- in a wall's shadow
    tone = math.max(1, tone - 2)
  end
  return decoration(biome, id, x, y) or ramp[tone]
end

local function crystal(x, y)
  for _, at in ipairs({ { 4, 9, 2 }, { 10, 7, 3 }, { 11, 13, 1 }, { 5, 3, 1 } }) do
    local reach = math.abs(x - at[1]) + math.abs(y - at[2])
    if reach <= at[3] then
      return GEM[reach == 0 and 3 or (x <= at[1] and y <= at[2]) and 2 or 1]
    end
  end
end

---Kinds: 1 and 2 are plain, 3 has gems, 4 is cracked, and 5 is bedrock.
local function rock(biome, kind, mask, x, y)
  local mark = kind == 3 and crystal(x, y) or kind == 4 and crack(x, y) and BLACK
  if mark then
    return mark
  elseif has(mask, SOUTH) and y >= 4 then
    local is_end = has(mask, WEST) and x == 0 or has(mask, EAST) and x == 15
    if kind == 2 and y < 5 + 7 * noise(x, 3) ^ 2 and x > 1 and x < 13 then
      return biome.growth[y % 3 == 0 and 2 or 1]
    end
    local tone = bricks(biome, kind, x, y) - (y > 11 and 1 or 0) - (kind == 5 and 1 or 0)
    return biome.rock[(is_end or y == 15) and 2 or tone]
  end
  local edge = math.min(
    has(mask, NORTH) and y or 9,
    has(mask, EAST) and 15 - x or 9,
    has(mask, SOUTH) and 3 - y or 9,
    has(mask, WEST) and x or 9
  )
  if edge < 3 then
    local is_joint = noise(floor(x / 2), floor(y / 2), kind) < 0.25
    return biome.rock[(kind == 5 and 4 or 6) - edge - (is_joint and 1 or 0) - (edge > 1 and 1 or 0)]
  elseif kind == 5 then
    return (x + y) % 8 == 0 and biome.rock[1] or BLACK
  end
  local lump = noise(floor((x + floor(y / 3) * 2) / 4), floor(y / 3), kind)
  return biome.rock[lump < 0.4 and y % 3 < 2 and 2 or 1]
end

---A top of 16 pixels, which stands 6 above the ground.
local function ledge(biome, mask, x, y)
  if y >= 16 then
    return has(mask, SOUTH) and biome.rock[y == 21 and 1 or bricks(biome, 2, x, y) - 1] or nil
  end
  local edge = math.min(
    has(mask, NORTH) and y or 9,
    has(mask, EAST) and 15 - x or 9,
    has(mask, SOUTH) and 16 - y or 9,
    has(mask, WEST) and x or 9
  )
  local is_inlay = math.abs(x - 7.5) + math.abs(y - 7.5) == 5
  return biome.rock[edge == 0 and 2 or edge == 1 and 6 or (is_inlay or edge == 2) and 4 or 5]
end

for name, biome in pairs(BIOMES) do
  local tiles, ledges = Sheet.new(256, 96), Sheet.new(256, 22)
  tiles:paint(0, 0, 256, 96, function(x, y)
    local column, row = floor(x / 16), floor(y / 16)
    return row == 0 and ground(biome, column, x % 16, y) or rock(biome, row, column, x % 16, y % 16)
  end)
  ledges:paint(0, 0, 256, 22, function(x, y)
    return ledge(biome, floor(x / 16), x % 16, y)
  end)
  tiles:write(name)
  ledges:write(name .. "_ledges")
end

---A wall with an arch in it, and steps that go down into a glow.
local function gate(x, y)
  local biome, column, row = BIOMES.cellars, floor(x / 16), floor(y / 16)
  if y >= 128 then
    local id = y < 144 and 12 or floor(noise(column, row, 2) ^ 2 * 8)
    return ground(biome, id, x % 16, y % 16)
  end
  local across, up = x - 229.5, math.max(0, 84 - y)
  local reach = math.sqrt(across ^ 2 + up ^ 2)
  if reach < 30 then
    local glow = 4.2 - math.sqrt(1.6 * across ^ 2 + (128 - y) ^ 2) / 17 + (x + y) % 2 * 0.3
    glow = glow - (y > 100 and y % 6 < 2 and 1 or 0)
    return ({ "161a38", "286b9e", "35b6cf" })[math.min(3, floor(glow))] or BLACK
  elseif reach < 41 then
    local along = up > 0 and math.atan2(up, across) * 31.5 or y
    local is_joint = along % 11 < 1 or reach > 40 or reach < 31
    return is_joint and biome.rock[2] or biome.ground[(reach > 38.5 or along % 11 < 2) and 5 or 4]
  elseif y < 46 * noise(floor(x / 2), 1) ^ 3 + 8 * noise(floor(x / 9), 2) then
    return biome.growth[noise(x, floor(y / 2)) < 0.3 and 2 or 1]
  end
  local tone = bricks(biome, floor((x + floor(y / 8) % 2 * 8) / 32), floor(x / 2), floor(y / 2))
  return biome.rock[tone - (noise(x, y) < 0.06 and 2 or 1)]
end

local title = Sheet.new(320, 180)
title:paint(0, 0, 320, 180, gate)
title:write("gate")

local SKIES = {
  dawn = {
    sky = { "433d7e", "7a4a9a", "c8589c", "f2788a", "f5a05a", "ffdc6b" },
    hills = { "a8588e", "6b3f7c", "26705a", "47b356" },
    disc = { y = 92, radius = 22, color = "fff3b0" },
  },
  night = {
    sky = { "0b0813", "140f1f", "161a38", "221f45", "242a52", "343f73" },
    hills = { "221f45", "161a38", "14262c", "26504a" },
    disc = { y = 34, radius = 11, color = BONE },
    is_grave = true,
  },
}

---Three ranges, each nearer and lower, under the sun or the moon. The nearest has a knoll.
local function hills(look, x, y)
  local knoll = 164 - 60 * math.exp(-((x - 205) / 85) ^ 2) - 2 * noise(x, 5) ^ 3
  local across, up = math.abs(x - 205), math.max(0, 91 - y)
  if y > knoll then
    return look.hills[(y < knoll + 3 or noise(floor(x / 2), y) < 0.03) and 4 or 3]
  elseif look.is_grave and across ^ 2 + up ^ 2 < 50 then
    local is_cross = across < 1 and y > 87 and y < 98 or y == 91 and across < 4
    return BIOMES.cellars.ground[is_cross and 1 or x > 208 and 3 or 5]
  end
  for range = 2, 1, -1 do
    local peaks = math.abs((x + 37 * range) / (30 + 14 * range) % 2 - 1)
    if y > 72 + 20 * range + 26 * peaks + 3 * math.sin(x / 5 + range) * peaks then
      return look.hills[range]
    end
  end
  if (x - 250) ^ 2 + (y - look.disc.y) ^ 2 < look.disc.radius ^ 2 then
    return look.disc.color
  elseif y < (look.is_grave and 90 or 24) and noise(x, y, 9) < 0.004 then
    return BONE
  end
  return look.sky[math.min(6, floor(y / 19 + (x + y) % 2 * 0.25) + 1)]
end

for name, look in pairs(SKIES) do
  local picture = Sheet.new(320, 180)
  picture:paint(0, 0, 320, 180, function(x, y)
    return hills(look, x, y)
  end)
  picture:write(name)
end
