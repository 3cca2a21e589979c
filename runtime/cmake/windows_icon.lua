-- luajit windows_icon.lua OUTPUT
-- Draws retrace.exe's icon, an arrow that turns back. Its pictures are left uncompressed, so that
-- `retrace pack` can put a game's own in their place.
local ffi = require("ffi")

local SIZES = { 16, 32, 48, 256 }
local SAMPLES = 4 -- along each side of a pixel
local PAPER, INK = { 0x1c, 0x22, 0x33 }, { 0x5f, 0xd7, 0xc4 }

local function numbers(c_type, ...)
  local array = ffi.new(c_type .. "[?]", select("#", ...), { ... })
  return ffi.string(array, ffi.sizeof(array))
end

-- x and y run from -1 to 1, with y up. Nil is transparent.
local function color_at(x, y)
  local radius = math.sqrt(x * x + y * y)
  local is_ring = radius > 0.4 and radius < 0.62 and not (x < 0 and y > -0.1)
  local is_head = x <= 0 and math.abs(y - 0.51) < (x + 0.42) * 0.75
  if is_ring or is_head then
    return INK
  end
  return radius < 0.98 and PAPER or nil
end

local function pixel(size, column, row)
  local red, green, blue, count = 0, 0, 0, 0
  for sample = 0, SAMPLES * SAMPLES - 1 do
    local x = column + (sample % SAMPLES + 0.5) / SAMPLES
    local y = row + (math.floor(sample / SAMPLES) + 0.5) / SAMPLES
    local color = color_at(2 * x / size - 1, 2 * y / size - 1)
    if color then
      red, green, blue, count = red + color[1], green + color[2], blue + color[3], count + 1
    end
  end
  local weight = math.max(count, 1)
  return string.char(blue / weight, green / weight, red / weight, 255 * count / SAMPLES ^ 2)
end

-- A header, the rows from the bottom up, and a mask that hides nothing.
local function picture(size)
  local parts =
    { numbers("uint32_t", 40, size, 2 * size, 1 + 32 * 65536, 0, 4 * size * size, 0, 0, 0, 0) }
  for row = 0, size - 1 do
    for column = 0, size - 1 do
      parts[#parts + 1] = pixel(size, column, row)
    end
  end
  return table.concat(parts) .. ("\0"):rep(math.ceil(size / 32) * 4 * size)
end

local directory, pictures = numbers("uint16_t", 0, 1, #SIZES), ""
for _, size in ipairs(SIZES) do
  local bytes = picture(size)
  directory = directory
    .. string.char(size % 256, size % 256, 0, 0)
    .. numbers("uint16_t", 1, 32)
    .. numbers("uint32_t", #bytes, 6 + 16 * #SIZES + #pictures)
  pictures = pictures .. bytes
end
local output = assert(io.open(arg[1], "wb"))
assert(output:write(directory, pictures))
assert(output:close())
