-- Checks what scripts pass to rt.draw, and turns it into what C takes. The C values that come back
-- are reused, so that drawing makes no garbage: each is valid until the next call.
local color = require("retrace.base.color")
local fonts = require("retrace.features.display.fonts")
local native = require("retrace.base.native")
local raise = require("retrace.base.raise")
local session = require("retrace.core.session")
local vec = require("retrace.base.vec")
local wording = require("retrace.base.wording")

native.include("render/shapes.h")
native.include("render/glyphs.h")
local C = native.C

local arguments = {}

local GRADIENTS = { down = C.GRADIENT_DOWN, right = C.GRADIENT_ACROSS }
local WHITE = color.new(1, 1, 1)

---@param value any
---@param what string
---@return number
function arguments.number(value, what)
  if type(value) ~= "number" or value - value ~= 0 then
    raise("%s: %s", what, wording.expected("a finite number", value))
  end
  return value
end

local number = arguments.number

---@param value any
---@param what string
---@param choices table
---@return any
function arguments.choice(value, what, choices)
  local chosen = choices[value]
  if chosen == nil then
    raise(wording.unknown(what, value, choices))
  end
  return chosen
end

local choice = arguments.choice

---Takes a point off the front of the arguments: two numbers, or a vec, which its z lifts.
---@param x any
---@param y any
---@param a any
---@param b any
---@param c any
---@param d any
---@param e any
---@return number x
---@return number y
---@return any ... the arguments after it
function arguments.point(x, y, a, b, c, d, e)
  local point = type(x) ~= "number" and vec.convert(x)
  if point then
    return number(point.x, "x"), number(point.y - point.z, "y"), y, a, b, c, d
  end
  return number(x, "x"), number(y, "y"), a, b, c, d, e
end

local corners, capacity = nil, 0

---@param list any vecs, pairs, or numbers two by two
---@return any corners a `Vec2 *`
---@return integer count
function arguments.points(list)
  local is_flat = type(list) == "table" and type(list[1]) == "number"
  if type(list) ~= "table" or (is_flat and #list % 2 == 1) then
    raise(wording.expected("a list of points, or of numbers in pairs", list))
  end
  local count = is_flat and #list / 2 or #list
  if count >= capacity then
    capacity = 2 * count + 1
    corners = native.new("Vec2[?]", capacity)
  end
  for at = 1, count do
    local corner = corners[at - 1]
    if is_flat then
      corner.x, corner.y = number(list[2 * at - 1], "x"), number(list[2 * at], "y")
    else
      corner.x, corner.y = arguments.point(vec.from(list[at]))
    end
  end
  return corners, count
end

local just_color = {}

---A style as a table of options, all of them known.
---@param style any nil, a colour or such a table
---@param known retrace.Options
---@return table
function arguments.options(style, known)
  if type(style) ~= "table" or style[1] ~= nil then
    just_color.color = style
    return just_color
  end
  -- Walking a table keeps the caller from being compiled, and a player cannot mend a misspelling.
  if not session.options.release then
    known:check("rt.draw", style)
  end
  return style
end

---@param target any a C `Color`
---@param value any
---@param opacity number
local function set_color(target, value, opacity)
  local r, g, b, a = color.unpack(value)
  target.r, target.g, target.b, target.a = r, g, b, a * opacity
end

local paint = native.new("Paint")

---@param options table for its opacity and direction
---@param from any a colour; white by default
---@param to? any another, for a gradient
---@return any paint a `Paint` with no stroke or glow
function arguments.paint(options, from, to)
  local opacity = math.min(math.max(number(options.opacity or 1, "opacity"), 0), 1)
  set_color(paint.color, from or WHITE, opacity)
  paint.gradient, paint.stroke, paint.glow = C.GRADIENT_NONE, 0, 0
  paint.is_additive = false
  if to then
    set_color(paint.end_color, to, opacity)
    paint.gradient = options.direction == "radial" and C.GRADIENT_DOWN
      or choice(options.direction or "down", "direction", GRADIENTS)
  end
  return paint
end

local pen = native.new("Pen")

---@param options table
---@return any pen a `Pen`
function arguments.pen(options)
  pen.width = number(options.width or 1, "width")
  pen.end_width = number(options.end_width or pen.width, "end_width")
  pen.is_closed, pen.has_round_ends = options.closed == true, options.round == true
  return pen
end

---@param value any
---@return string
function arguments.text(value)
  if type(value) ~= "string" and type(value) ~= "number" then
    raise(wording.expected("text", value))
  end
  local text = tostring(value)
  fonts.note_length(text)
  return text
end

---@param value any
---@param what string
---@return string
function arguments.name(value, what)
  if type(value) ~= "string" then
    raise(wording.expected(what, value))
  end
  return value
end

local text_style = native.new("TextStyle")

---@param options table
local function set_text_effects(options)
  text_style.outline.a, text_style.shadow.a = 0, 0
  if options.outline then
    set_color(text_style.outline, options.outline, 1)
    local width = number(options.outline_width or 1, "outline_width")
    text_style.outline_width = math.min(width, fonts.WIDEST_OUTLINE)
  end
  if options.shadow then
    set_color(text_style.shadow, options.shadow, 1)
    local offset = text_style.shadow_offset
    offset.x, offset.y = 1, 1
    if options.shadow_offset then
      offset.x, offset.y = arguments.point(vec.from(options.shadow_offset))
    end
  end
  text_style.is_partial = options.reveal ~= nil
  text_style.reveal = number(options.reveal or 0, "reveal")
end

---@param options table
---@return any style a `TextStyle`
function arguments.text_style(options)
  local size = number(options.size or 16, "size")
  if size < 0 or size > fonts.LARGEST_SIZE then
    raise("size: %s", wording.expected(("a number from 0 to %d"):format(fonts.LARGEST_SIZE), size))
  end
  text_style.font = fonts.get(arguments.name(options.font or "sans", "a font's name"))
  text_style.size, text_style.wrap = size, number(options.wrap or 0, "wrap")
  text_style.line_height = number(options.line_height or fonts.LINE_HEIGHT, "line_height")
  text_style.align_x = choice(options.align or "left", "align", fonts.ALIGN)
  text_style.align_y = choice(options.valign or "top", "valign", fonts.VALIGN)
  text_style.is_crisp, text_style.has_markup = options.crisp == true, options.markup == true
  set_text_effects(options)
  return text_style
end

return arguments
