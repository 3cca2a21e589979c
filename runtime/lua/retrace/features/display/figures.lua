-- The shapes, lines and images of rt.draw, each of which is made of a few calls to C.
-- Positions have been checked; styles have not.
local arguments = require("retrace.features.display.arguments")
local canvas = require("retrace.features.display.canvas")
local native = require("retrace.base.native")
local raise = require("retrace.base.raise")
local sheets = require("retrace.features.display.sheets")
local vec = require("retrace.base.vec")
local wording = require("retrace.base.wording")

local C, number = native.C, arguments.number

local figures = {}

local HALO_STRENGTH = 0.5
local MOST_DASHES = 4096

---@param options table
---@return any paint nil if there is no halo
local function halo_paint(options)
  if number(options.glow or 0, "glow") <= 0 then
    return nil
  end
  local paint = arguments.paint(options, options.color or options.outline, options.to)
  paint.color.a, paint.end_color.a =
    paint.color.a * HALO_STRENGTH, paint.end_color.a * HALO_STRENGTH
  paint.glow, paint.is_additive = options.glow, true
  return paint
end

---@param options table
---@return any paint nil for an outline alone
local function fill_paint(options)
  local is_filled = options.color or not options.outline
  return is_filled and arguments.paint(options, options.color, options.to) or nil
end

---@param x number the centre
---@param y number
---@param half_width number
---@param half_height number
---@param corner number
---@param options table
function figures.box(x, y, half_width, half_height, corner, options)
  local renderer = canvas.require_renderer()
  local paint = halo_paint(options)
  if paint then
    C.shapes_box(renderer, x, y, half_width, half_height, corner, paint)
  end
  paint = fill_paint(options)
  if paint then
    C.shapes_box(renderer, x, y, half_width, half_height, corner, paint)
  end
  if options.outline and number(options.width or 1, "width") > 0 then
    paint = arguments.paint(options, options.outline)
    paint.stroke = options.width or 1
    C.shapes_box(renderer, x, y, half_width, half_height, corner, paint)
  end
end

---@param corners any
---@param count integer
---@param options table
function figures.polygon(corners, count, options)
  local renderer = canvas.require_renderer()
  if count > C.SHAPE_MAX_POINTS then
    raise("a polygon may have %d points, not %d", C.SHAPE_MAX_POINTS, count)
  end
  local paint = halo_paint(options)
  if paint then
    C.shapes_halo(renderer, corners, count, paint)
  end
  paint = fill_paint(options)
  if paint then
    C.shapes_polygon(renderer, corners, count, paint)
  end
  if options.outline then
    local pen = arguments.pen(options)
    pen.is_closed = true
    C.shapes_path(renderer, corners, count, pen, arguments.paint(options, options.outline))
  end
end

local LARGEST_ELLIPSE = 128
local rim = native.new("Vec2[?]", LARGEST_ELLIPSE)

---@param x number
---@param y number
---@param radius_x number
---@param radius_y number
---@param options table
function figures.ellipse(x, y, radius_x, radius_y, options)
  local longest = math.max(math.abs(radius_x), math.abs(radius_y))
  local count = math.min(math.ceil(math.sqrt(longest) * 2) * 4 + 8, LARGEST_ELLIPSE)
  for at = 0, count - 1 do
    local angle = 2 * math.pi * at / count
    rim[at].x, rim[at].y = x + radius_x * math.cos(angle), y + radius_y * math.sin(angle)
  end
  figures.polygon(rim, count, options)
end

---@param corners any
---@param count integer
---@param options table
function figures.path(corners, count, options)
  local renderer, pen = canvas.require_renderer(), arguments.pen(options)
  local halo = halo_paint(options)
  if halo then
    C.shapes_path(renderer, corners, count, pen, halo)
  end
  C.shapes_path(renderer, corners, count, pen, arguments.paint(options, options.color, options.to))
end

local ends = native.new("Vec2[2]")

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param options table
function figures.line(x1, y1, x2, y2, options)
  local dx, dy = x2 - x1, y2 - y1
  local length, dash = math.sqrt(dx * dx + dy * dy), number(options.dash or 0, "dash")
  if dash <= 0 or length > 2 * dash * MOST_DASHES then
    ends[0].x, ends[0].y, ends[1].x, ends[1].y = x1, y1, x2, y2
    figures.path(ends, 2, options)
    return
  end
  local first = number(options.dash_offset or 0, "dash_offset") % (2 * dash) - 2 * dash
  for start = first, length, 2 * dash do
    local from, to = math.max(start, 0) / length, math.min(start + dash, length) / length
    if from < to then
      ends[0].x, ends[0].y, ends[1].x, ends[1].y =
        x1 + dx * from, y1 + dy * from, x1 + dx * to, y1 + dy * to
      figures.path(ends, 2, options)
    end
  end
end

---@param x number
---@param y number
---@param radius number
---@param from number
---@param to number
---@param options table
function figures.arc(x, y, radius, from, to, options)
  local renderer = canvas.require_renderer()
  local pen = not options.fill and arguments.pen(options) or nil
  local halo = pen and halo_paint(options)
  if halo then
    C.shapes_arc(renderer, x, y, radius, from, to, pen, halo)
  end
  local paint = arguments.paint(options, options.color, options.to)
  C.shapes_arc(renderer, x, y, radius, from, to, pen, paint)
end

local clip, quad = native.new("Clip[1]"), native.new("Quad[1]")
local CENTRE = vec(0.5, 0.5)

---@param sheet retrace.Sheet
---@param options table
---@return any frame a `SheetFrame`
local function frame_of(sheet, options)
  local index = math.floor(number(options.frame or 0, "frame"))
  if options.animation then
    local found = sheets.clip(sheet, arguments.name(options.animation, "an animation's name"))
    local problem = not found and sheets.no_such_clip(sheet, options.animation)
    if problem then
      raise(problem)
    end
    clip[0] = found or { from = 0 }
    index = C.clip_frame(sheet.cut, clip, number(options.time or canvas.time(), "time"))
  end
  return sheet.cut.frames[index % sheet.cut.frame_count]
end

---Fills in `quad` with the piece to draw, at its place on its own canvas.
---@param sheet retrace.Sheet
---@param options table
---@return number width of that canvas
---@return number height
local function choose_piece(sheet, options)
  local region = options.region
  if not region then
    local frame = frame_of(sheet, options)
    quad[0] = frame.quad
    return frame.width, frame.height
  elseif type(region) ~= "table" or #region ~= 4 then
    raise("region: %s", wording.expected("{x, y, width, height}", region))
  end
  local width, height = number(region[3], "region"), number(region[4], "region")
  quad[0] =
    { 0, 0, width, height, number(region[1], "region"), number(region[2], "region"), width, height }
  return width, height
end

---The piece of a sheet that the options choose.
---@param sheet retrace.Sheet
---@param options table
---@return any quad a `Quad`, valid until the next call
function figures.piece(sheet, options)
  choose_piece(sheet, options)
  return quad[0]
end

---@param sheet retrace.Sheet
---@param x number
---@param y number
---@param options table
function figures.image(sheet, x, y, options)
  local width, height = choose_piece(sheet, options)
  local anchor, scale = vec.from(options.anchor or CENTRE), vec(1, 1)
  if type(options.scale) == "number" then
    scale = scale * options.scale
  elseif options.scale then
    scale = vec.from(options.scale)
  end
  if options.size then
    scale = scale * vec.from(options.size) / vec(width, height, 1)
  end
  quad[0].x, quad[0].y = quad[0].x - anchor.x * width, quad[0].y - anchor.y * height
  local paint, angle = arguments.paint(options, options.color), number(options.angle or 0, "angle")

  local renderer = canvas.push()
  local across, down = options.flip_x and -1 or 1, options.flip_y and -1 or 1
  C.canvas_transform(renderer, x, y, angle, across * scale.x, down * scale.y)
  C.texture_draw(renderer, sheet.cut.texture, quad, 1, paint.color)
  canvas.pop()
end

return figures
