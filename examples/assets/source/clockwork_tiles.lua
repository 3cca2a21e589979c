-- Writes Clockwork's tileset picture. From the root:
--   luajit examples/assets/source/clockwork_tiles.lua
-- There are 16 iron plates. A tile's number adds up its open sides: 1 top, 2 right, 4 bottom, 8 left.
local bit = require("bit")
local write_png = require("assets.source.png")

local TILE, ACROSS = 40, 4
local PLATE, SEAM, RIVET, EDGE, TREAD, SHINE = 0, 1, 2, 3, 4, 5
local PALETTE = "\x22\x31\x43\x1c\x28\x36\x2f\x42\x58\x3f\x56\x70\x4a\x63\x80\x8f\xa3\xb8"

local function ink(tile, x, y)
  local function open(side)
    return bit.band(tile, side) ~= 0
  end
  if open(1) and y < 7 then
    return y < 2 and SHINE or TREAD
  elseif open(2) and x >= TILE - 2 or open(4) and y >= TILE - 2 or open(8) and x < 2 then
    return EDGE
  elseif x == 0 or y == 0 then
    return SEAM
  end
  local from_rivet = (math.abs(x - 20) - 12) ^ 2 + (math.abs(y - 21) - 11) ^ 2
  return from_rivet <= 2.5 and RIVET or PLATE
end

local picture = { width = TILE * ACROSS, height = TILE * ACROSS, palette = PALETTE }
write_png("examples/assets/maps/clockwork/iron.png", picture, function(x, y)
  local tile = math.floor(y / TILE) * ACROSS + math.floor(x / TILE)
  return ink(tile, x % TILE, y % TILE)
end)
