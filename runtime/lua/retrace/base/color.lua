-- Colours: the list {r, g, b, a} in 0..1, whose channels can also be read by name.
local raise = require("retrace.base.raise")
local wording = require("retrace.base.wording")

---The list `{r, g, b, a}`, each in 0..1.
---@class retrace.Color
---@field r number
---@field g number
---@field b number
---@field a number
---@field [integer] number

---@alias retrace.ColorLike retrace.Color|string|number[]

---@class retrace.color
local color = {}

---What a colour may look like, for messages.
color.FORMS = 'a colour: "#rgb", "#rrggbb", "#rrggbbaa" or [r, g, b, a] in 0..1'

local CHANNELS = { r = 1, g = 2, b = 3, a = 4 }
local Color = {}

function Color.__index(self, name)
  return (rawget(self, CHANNELS[name] or 0))
end

function Color.__newindex(self, name, value)
  rawset(self, CHANNELS[name] or name, value)
end

function Color.__eq(a, b)
  return a[1] == b[1] and a[2] == b[2] and a[3] == b[3] and a[4] == b[4]
end

function Color.__tostring(self)
  return ("color(%.3g, %.3g, %.3g, %.3g)"):format(self[1], self[2], self[3], self[4])
end

---@param r number
---@param g number
---@param b number
---@param a? number 1 by default
---@return retrace.Color
function color.new(r, g, b, a)
  return (setmetatable({ r, g, b, a or 1 }, Color))
end

---Whether the value is a colour made here, rather than text or a bare list.
---@param value any
---@return boolean
function color.is(value)
  -- `getmetatable` is not compiled for a vec or an object.
  return type(value) == "table" and getmetatable(value) == Color
end

-- Drawing code names the same few colours every frame.
local parsed = setmetatable({}, { __mode = "v" })

---@param text string
---@return number[]?
local function parse(text)
  local digits = text:match("^#(%x+)$") or ""
  if #digits == 3 or #digits == 4 then
    digits = digits:gsub(".", "%0%0")
  end
  if #digits ~= 6 and #digits ~= 8 then
    return nil
  end
  local channels = {}
  for pair in digits:gmatch("..") do
    channels[#channels + 1] = tonumber(pair, 16) / 255
  end
  parsed[text] = channels
  return channels
end

---@param value any
---@return boolean
local function is_channel(value)
  return type(value) == "number" and value >= 0 and value <= 1
end

---@param value any
---@return number[]?
local function channels_of(value)
  if type(value) == "string" then
    return parsed[value] or parse(value)
  end
  local is_list = type(value) == "table"
    and is_channel(value[1])
    and is_channel(value[2])
    and is_channel(value[3])
    and is_channel(value[4] or 1)
    and #value <= 4
  if is_list then
    return value
  end
  return nil
end

---A new colour from any of its forms, or nil if the value is none of them.
---@param value any
---@return retrace.Color?
function color.convert(value)
  local channels = channels_of(value)
  return channels and color.new(channels[1], channels[2], channels[3], channels[4])
end

---The channels of a colour in any form, with no garbage. Anything else raises.
---@param value retrace.ColorLike
---@return number r
---@return number g
---@return number b
---@return number a
function color.unpack(value)
  local channels = channels_of(value) or raise(wording.expected(color.FORMS, value))
  return channels[1], channels[2], channels[3], channels[4] or 1
end

---@param value number
---@return number
local function clamp(value)
  return (math.min(1, math.max(0, value)))
end

---The same colour with its alpha multiplied.
---@param value retrace.ColorLike
---@param opacity number
---@return retrace.Color
function color.fade(value, opacity)
  local r, g, b, a = color.unpack(value)
  return color.new(r, g, b, clamp(a * opacity))
end

---The colour `t` of the way from one to the other.
---@param from retrace.ColorLike
---@param to retrace.ColorLike
---@param t number
---@return retrace.Color
function color.mix(from, to, t)
  local r1, g1, b1, a1 = color.unpack(from)
  local r2, g2, b2, a2 = color.unpack(to)
  return color.new(
    clamp(r1 + (r2 - r1) * t),
    clamp(g1 + (g2 - g1) * t),
    clamp(b1 + (b2 - b1) * t),
    clamp(a1 + (a2 - a1) * t)
  )
end

---"#rrggbb", or "#rrggbbaa" if it is not opaque.
---@param value retrace.ColorLike
---@return string
function color.hex(value)
  local text = "#"
  for _, channel in ipairs({ color.unpack(value) }) do
    text = text .. ("%02x"):format(math.floor(channel * 255 + 0.5))
  end
  if text:sub(8) == "ff" then
    return text:sub(1, 7)
  end
  return text
end

return color
