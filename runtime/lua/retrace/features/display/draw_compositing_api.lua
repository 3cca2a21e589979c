-- The part of rt.draw that paints somewhere else first: canvases, groups and masks.
local Options = require("retrace.core.schema.options")
local arguments = require("retrace.features.display.arguments")
local camera = require("retrace.features.display.camera")
local canvas = require("retrace.features.display.canvas")
local canvases = require("retrace.features.display.canvases")
local color = require("retrace.base.color")
local frame = require("retrace.features.display.frame")
local native = require("retrace.base.native")
local outlines = require("retrace.features.display.outlines")
local raise = require("retrace.base.raise")
local styles = require("retrace.features.display.styles")
local wording = require("retrace.base.wording")

local C = native.C

---@class retrace.draw
local draw = require("retrace.features.display.draw_api")

local CANVAS =
  Options.new({ filter = { type = "string", optional = true, options = { "nearest", "linear" } } })
local MASK = Options.new({ invert = false })

---@param paint any
local function require_function(paint)
  if type(paint) ~= "function" then
    raise(wording.expected("a function that paints", paint))
  end
end

---@param value any
---@param what string
---@return integer
local function side(value, what)
  local pixels = math.ceil(arguments.number(value, what))
  if pixels < 1 or pixels > canvases.LARGEST_SIDE then
    local wanted = ("a number from 1 to %d"):format(canvases.LARGEST_SIDE)
    raise("%s: %s", what, wording.expected(wanted, value))
  end
  return pixels
end

---Makes a transparent picture to draw `into`. It works anywhere, and making it again keeps what it
---holds, unless the size differs.
---@param name string
---@param width integer
---@param height integer
---@param options? {filter: "nearest"|"linear"?} the view's filter by default
---@return string canvas "canvas:NAME", which will do wherever an image is named
function draw.canvas(name, width, height, options)
  local full_name = canvases.full_name(arguments.name(name, "a canvas's name"))
  CANVAS:check("canvas", options)
  canvases.make(full_name, side(width, "width"), side(height, "height"), options and options.filter)
  return full_name
end

---Paints on a canvas, in its own pixels, over what it holds.
---@param name string a canvas
---@param paint function
function draw.into(name, paint)
  local target = canvases.require(name)
  require_function(paint)
  if not C.target_enter(canvas.push(), target.texture, native.error) then
    canvas.pop()
    raise("%s: %s", name, native.error_message())
  end
  target.is_blank = false
  canvas.isolated(paint)
  canvas.pop()
end

---Whether a canvas has yet to be painted on: for what need only be painted once.
---@param name string a canvas
---@return boolean
function draw.is_blank(name)
  canvas.require_renderer()
  return canvases.require(name).is_blank
end

local fill = native.new("Color")

---Replaces all that is within the clip, whatever the masks, tint and blend mode.
---@param with? retrace.ColorLike transparent by default
function draw.clear(with)
  fill.r, fill.g, fill.b, fill.a = color.unpack(with or "#0000")
  C.canvas_clear(canvas.require_renderer(), fill)
end

---Paints on a blank sheet, in the same coordinates, and lays that over the frame as one picture.
---@param style retrace.GroupStyle
---@param paint function
function draw.group(style, paint)
  require_function(paint)
  styles.GROUP:check("group", style)
  local problem = canvas.paint_layer(function()
    if style.background then
      draw.clear(style.background)
    end
    paint()
  end)
  if problem then
    raise("group: %s", problem)
  end
  local renderer = canvas.push()
  C.canvas_tint(renderer, arguments.paint(style, style.color).color)
  canvas.set_blend(style.blend)
  draw.shader(style.shader, style.uniforms)
  C.layer_draw(renderer)
  canvas.pop()
end

---Hides all that follows, but where `paint` is at least half opaque. Earlier masks and clips still apply.
---@param paint function
---@param options? {invert: boolean?} `invert` hides what is inside instead
function draw.mask(paint, options)
  require_function(paint)
  MASK:check("mask", options)
  local renderer = canvas.push()
  if not C.canvas_begin_mask(renderer) then
    canvas.pop()
    local message = "only %d masks can apply at once, and none while another is painted; "
    raise(message .. "put each between rt.draw.push and rt.draw.pop", C.CANVAS_MAX_MASKS)
  end
  canvas.isolated(paint)
  canvas.pop()
  C.canvas_use_mask(renderer, options and options.invert or false)
end

---Paints later in this frame: in the view, over every `draw_ui` and the widgets.
---@param paint function
function draw.on_top(paint)
  canvas.require_renderer()
  require_function(paint)
  frame.put_on_top(paint)
end

---The `camera` component that is drawing the world now; nil for the main camera.
---@return retrace.CameraComponent?
function draw.camera()
  canvas.require_renderer()
  local owner = camera.drawing.owner
  return owner and owner:get("camera") --[[@as retrace.CameraComponent]]
end

---The outlines of these objects' shapes as they are drawn, in the world: for shadows and the like.
---Each is a flat list of numbers that runs clockwise. A segment has two points.
---@param objects retrace.Object[]
---@param box? number[] x, y, width and height; outlines that do not reach into it are left out
---@return number[][]
function draw.outlines(objects, box)
  return outlines.of(objects, box)
end

return draw
