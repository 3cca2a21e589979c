-- A picture to paint on pixel by pixel, with colours as "rrggbb" or "rrggbbaa".
local write_png = require("assets.source.png")

---@class delve.Sheet
---@field width integer
---@field height integer
---@field pixels table<integer, string>
local Sheet = {}
Sheet.__index = Sheet

---@return delve.Sheet
function Sheet.new(width, height)
  return setmetatable({ width = width, height = height, pixels = {} }, Sheet)
end

---From 0 to 1, and the same for the same whole numbers.
function Sheet.noise(x, y, salt)
  return math.sin(x * 127.1 + y * 311.7 + (salt or 0) * 74.7) * 43758.5453 % 1
end

function Sheet:get(x, y)
  return x >= 0 and x < self.width and self.pixels[y * self.width + x] or nil
end

---Paints a rectangle with `ink(x, y)`, counted from its corner. Where that is nil, nothing changes.
function Sheet:paint(left, top, width, height, ink)
  for y = 0, height - 1 do
    for x = 0, width - 1 do
      self.pixels[(top + y) * self.width + left + x] = ink(x, y) or self:get(left + x, top + y)
    end
  end
end

---Draws a line round all that has been painted.
function Sheet:outline(color)
  local old = Sheet.new(self.width, self.height)
  old:paint(0, 0, self.width, self.height, function(x, y)
    return self:get(x, y)
  end)
  self:paint(0, 0, self.width, self.height, function(x, y)
    local touches = old:get(x - 1, y) or old:get(x + 1, y) or old:get(x, y - 1) or old:get(x, y + 1)
    return old:get(x, y) or touches and color
  end)
end

function Sheet:write(name)
  local places, picture =
    {}, { width = self.width, height = self.height, palette = "", alphas = "" }
  local function place_of(x, y)
    local color = self:get(x, y) or "00000000"
    if not places[color] then
      local bytes = (color .. "ff"):gsub("..", function(hex)
        return string.char(tonumber(hex, 16))
      end)
      places[color] = #picture.alphas
      picture.palette = picture.palette .. bytes:sub(1, 3)
      picture.alphas = picture.alphas .. bytes:sub(4, 4)
    end
    return places[color]
  end
  write_png("examples/assets/images/delve/" .. name .. ".png", picture, place_of)
end

return Sheet
