-- Writes small PNG files with a palette, and no compression.
local bit = require("bit")

local function big_endian(number)
  local bytes = {}
  for index = 1, 4 do
    bytes[index] = bit.band(bit.rshift(number, 32 - 8 * index), 255)
  end
  return string.char(unpack(bytes))
end

local function crc(bytes)
  local sum = -1
  for index = 1, #bytes do
    sum = bit.bxor(sum, bytes:byte(index))
    for _ = 1, 8 do
      sum = bit.bxor(bit.rshift(sum, 1), bit.band(0xedb88320, -bit.band(sum, 1)))
    end
  end
  return bit.bnot(sum)
end

local function chunk(kind, bytes)
  return big_endian(#bytes) .. kind .. bytes .. big_endian(crc(kind .. bytes))
end

local function stored(bytes)
  assert(#bytes < 65536, "the picture needs more than one block")
  local low, high = 1, 0
  for index = 1, #bytes do
    low = (low + bytes:byte(index)) % 65521
    high = (high + low) % 65521
  end
  local size = big_endian(bit.bnot(#bytes) * 65536 + #bytes):reverse()
  return "\x78\x01\x01" .. size .. bytes .. big_endian(high * 65536 + low)
end

---@param path string
---@param picture {width: integer, height: integer, palette: string, alphas: string?}
---@param ink fun(x: integer, y: integer): integer a pixel's place in the palette
return function(path, picture, ink)
  local bytes = {}
  for y = 0, picture.height - 1 do
    bytes[#bytes + 1] = "\0"
    for x = 0, picture.width - 1 do
      bytes[#bytes + 1] = string.char(ink(x, y))
    end
  end
  local file = assert(io.open(path, "wb"))
  file:write(
    "\x89PNG\r\n\x1a\n",
    chunk("IHDR", big_endian(picture.width) .. big_endian(picture.height) .. "\8\3\0\0\0"),
    chunk("PLTE", picture.palette),
    picture.alphas and chunk("tRNS", picture.alphas) or "",
    chunk("IDAT", stored(table.concat(bytes))),
    chunk("IEND", "")
  )
  file:close()
end
