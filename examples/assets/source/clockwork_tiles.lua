-- Writes Clockwork's tileset picture. From the root:
--   luajit examples/assets/source/clockwork_tiles.lua
-- There are 16 iron plates. A tile's number adds up its open sides: 1 top, 2 right, 4 bottom, 8 left.
local bit = require("bit")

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

local function big_endian(number)
  local bytes = {}
  for index = 1, 4 do
    bytes[index] = bit.band(bit.rshift(number, 32 - 8 * index), 255)
  end
  return string.char(unpack(bytes))
end

local function chunk(name, data)
  local crc = -1
  for byte in (name .. data):gmatch(".") do
    crc = bit.bxor(crc, byte:byte())
    for _ = 1, 8 do
      crc = bit.bxor(bit.rshift(crc, 1), bit.band(-bit.band(crc, 1), 0xedb88320))
    end
  end
  return big_endian(#data) .. name .. data .. big_endian(bit.bnot(crc))
end

-- A zlib stream of one uncompressed block, which holds up to 65,535 bytes.
local function stored(data)
  local sum, sum_of_sums = 1, 0
  for byte in data:gmatch(".") do
    sum = (sum + byte:byte()) % 65521
    sum_of_sums = (sum_of_sums + sum) % 65521
  end
  local lengths = big_endian((65535 - #data) * 65536 + #data):reverse()
  return "\x78\x01\x01" .. lengths .. data .. big_endian(sum_of_sums * 65536 + sum)
end

local side, pixels = TILE * ACROSS, {}
for y = 0, side - 1 do
  table.insert(pixels, "\0")
  for x = 0, side - 1 do
    local tile = math.floor(y / TILE) * ACROSS + math.floor(x / TILE)
    table.insert(pixels, string.char(ink(tile, x % TILE, y % TILE)))
  end
end

local file = assert(io.open("examples/assets/maps/clockwork/iron.png", "wb"))
file:write("\x89PNG\r\n\x1a\n", chunk("IHDR", big_endian(side):rep(2) .. "\8\3\0\0\0"))
file:write(chunk("PLTE", PALETTE), chunk("IDAT", stored(table.concat(pixels))), chunk("IEND", ""))
file:close()
