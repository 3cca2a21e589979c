-- Pixels, from a PNG file or from the screen. Coordinates start at 0, at the top left.
local ffi = require("ffi")

ffi.cdef([[
  uint8_t *test_load_image(const char *path, int *width, int *height, int *channels, int wanted)
    __asm__("stbi_load");
  void test_free_image(void *pixels) __asm__("stbi_image_free");
  int test_write_png(const char *path, int width, int height, int channels, const void *pixels,
    int stride) __asm__("stbi_write_png");
]])
local stb = ffi.os == "Windows" and ffi.C or ffi.load("stb")

local Picture = {}
Picture.__index = Picture

-- bytes holds four for each pixel, row by row. order is "rgb" or "bgr".
function Picture.new(width, height, bytes, order)
  return setmetatable({ width = width, height = height, bytes = bytes, order = order }, Picture)
end

function Picture.load(path)
  local size = ffi.new("int[3]")
  local pixels = stb.test_load_image(path, size, size + 1, size + 2, 4)
  assert(pixels ~= nil, "cannot read the picture " .. path)
  local bytes = ffi.string(pixels, size[0] * size[1] * 4)
  stb.test_free_image(pixels)
  return Picture.new(size[0], size[1], bytes, "rgb")
end

-- Writes a PNG of one colour.
function Picture.write_plain(path, width, height, red, green, blue)
  local pixels = string.char(red, green, blue):rep(width * height)
  assert(stb.test_write_png(path, width, height, 3, pixels, 0) ~= 0, "cannot write " .. path)
end

-- Red, green and blue, from 0 to 255.
function Picture:rgb(x, y)
  assert(x >= 0 and x < self.width and y >= 0 and y < self.height, "the pixel is off the picture")
  local start = (math.floor(y) * self.width + math.floor(x)) * 4 + 1
  local first, green, last = self.bytes:byte(start, start + 2)
  if self.order == "bgr" then
    return last, green, first
  end
  return first, green, last
end

-- The pixel as "#rrggbb".
function Picture:color(x, y)
  return ("#%02x%02x%02x"):format(self:rgb(x, y))
end

-- How many pixels pass the test, which is given red, green and blue.
function Picture:count(test)
  local count = 0
  for y = 0, self.height - 1 do
    for x = 0, self.width - 1 do
      if test(self:rgb(x, y)) then
        count = count + 1
      end
    end
  end
  return count
end

return Picture
