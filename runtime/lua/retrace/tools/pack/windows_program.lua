-- Turns the bytes of retrace.exe into a game's play.exe: a window program, with the game's icon.
local ffi = require("ffi")
local native = require("retrace.base.native")

local windows_program = {}

-- Places in the file, from 0. The last is counted from the PE header.
local HEADER_POINTER, SUBSYSTEM_FIELD = 0x3C, 92
local WINDOW_PROGRAM = 2

-- retrace.exe has an icon of each size, uncompressed: see cmake/windows_icon.lua.
local ICON_SIZES = { 16, 32, 48, 256 }

---@param size integer
---@return string bytes the BITMAPINFOHEADER of that icon, which its pixels follow
local function icon_header(size)
  local planes_and_depth = 1 + 32 * 65536
  local fields = ffi.new("uint32_t[10]", 40, size, 2 * size, planes_and_depth, 0, 4 * size * size)
  return ffi.string(fields, ffi.sizeof(fields))
end

---The mean of the part of a picture that one pixel of the icon covers. A picture that is not square
---is centred, and a small one keeps its hard edges.
---@param image any a C `Image`
---@param size integer
---@param column integer
---@param row integer
---@return string pixel blue, green, red and alpha
local function icon_pixel(image, size, column, row)
  local side = math.max(image.width, image.height)
  local function span(index, length)
    local margin = math.floor((side - length) / 2)
    local first = math.floor(index * side / size)
    return first - margin, math.max(first, math.floor((index + 1) * side / size) - 1) - margin
  end
  local left, right = span(column, image.width)
  local top, bottom = span(row, image.height)
  local red, green, blue, alpha = 0, 0, 0, 0
  for y = math.max(top, 0), math.min(bottom, image.height - 1) do
    for x = math.max(left, 0), math.min(right, image.width - 1) do
      local pixel = image.pixels + 4 * (y * image.width + x)
      red, green = red + pixel[0] * pixel[3], green + pixel[1] * pixel[3]
      blue, alpha = blue + pixel[2] * pixel[3], alpha + pixel[3]
    end
  end
  local weight, area = math.max(alpha, 1), (right - left + 1) * (bottom - top + 1)
  return string.char(blue / weight, green / weight, red / weight, alpha / area)
end

---@param program string
---@param at integer from 0
---@param bytes string
---@return string
local function overwritten(program, at, bytes)
  return program:sub(1, at) .. bytes .. program:sub(at + #bytes + 1)
end

---@param program string
---@param image any a C `Image`
---@return string?
local function with_icon(program, image)
  for _, size in ipairs(ICON_SIZES) do
    local _, header_end = program:find(icon_header(size), 1, true)
    if not header_end then
      return nil
    end
    local pixels = {}
    for row = size - 1, 0, -1 do
      for column = 0, size - 1 do
        pixels[#pixels + 1] = icon_pixel(image, size, column, row)
      end
    end
    program = overwritten(program, header_end, table.concat(pixels))
  end
  return program
end

---@param program string
---@param icon? any a C `Image`
---@return string? bytes nil if the program is not retrace.exe
function windows_program.for_players(program, icon)
  local low, high = program:byte(HEADER_POINTER + 1, HEADER_POINTER + 2)
  local header = high and low + 256 * high
  if not header or program:sub(header + 1, header + 4) ~= "PE\0\0" then
    return nil
  end
  local subsystem = ffi.string(native.new("uint16_t[1]", WINDOW_PROGRAM), 2)
  program = overwritten(program, header + SUBSYSTEM_FIELD, subsystem)
  if icon then
    return with_icon(program, icon)
  end
  return program
end

return windows_program
