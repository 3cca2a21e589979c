-- rt.draw: painting, in `draw` (world space) and `draw_ui` (view space).
local arguments = require("retrace.features.display.arguments")
local canvas = require("retrace.features.display.canvas")
local color = require("retrace.base.color")
local figures = require("retrace.features.display.figures")
local meshes = require("retrace.features.display.meshes")
local native = require("retrace.base.native")
local raise = require("retrace.base.raise")
local shaders = require("retrace.features.display.shaders")
local sheets = require("retrace.features.display.sheets")
local store = require("retrace.core.store")
local styles = require("retrace.features.display.styles")
local wording = require("retrace.base.wording")

local C = native.C
local number, point, options_of = arguments.number, arguments.point, arguments.options
local set_blend, restore_blend = canvas.set_blend, canvas.restore_blend

---Wherever a function takes `x, y`, one vec will do instead. A style may be just a colour.
---@class retrace.draw
local draw = {}

---A rectangle, from its top left.
---@param x number
---@param y number
---@param width number
---@param height number
---@param style? retrace.ColorLike|retrace.FillStyle
---@overload fun(corner: retrace.VecLike, width: number, height: number, style?: retrace.ColorLike|retrace.FillStyle)
function draw.rect(x, y, width, height, style)
  x, y, width, height, style = point(x, y, width, height, style)
  local half_width, half_height = number(width, "width") / 2, number(height, "height") / 2
  local options = options_of(style, styles.RECT)
  local corner = number(options.radius or 0, "radius")
  local outer = set_blend(options.blend)
  figures.box(x + half_width, y + half_height, half_width, half_height, corner, options)
  restore_blend(outer)
end

---@param x number
---@param y number
---@param radius number
---@param style? retrace.ColorLike|retrace.FillStyle
---@overload fun(centre: retrace.VecLike, radius: number, style?: retrace.ColorLike|retrace.FillStyle)
function draw.circle(x, y, radius, style)
  x, y, radius, style = point(x, y, radius, style)
  radius = math.max(number(radius, "radius"), 0)
  local options = options_of(style, styles.FILL)
  local outer = set_blend(options.blend)
  figures.box(x, y, radius, radius, radius, options)
  restore_blend(outer)
end

---@param x number
---@param y number
---@param radius_x number
---@param radius_y number
---@param style? retrace.ColorLike|retrace.FillStyle
---@overload fun(at: retrace.VecLike, rx: number, ry: number, style?: retrace.ColorLike|retrace.FillStyle)
function draw.ellipse(x, y, radius_x, radius_y, style)
  x, y, radius_x, radius_y, style = point(x, y, radius_x, radius_y, style)
  radius_x, radius_y = number(radius_x, "radius"), number(radius_y, "radius")
  local options = options_of(style, styles.FILL)
  local outer = set_blend(options.blend)
  figures.ellipse(x, y, radius_x, radius_y, options)
  restore_blend(outer)
end

---A polygon of up to 4,096 points, which may be concave.
---@param points retrace.VecLike[]|number[]
---@param style? retrace.ColorLike|retrace.FillStyle
function draw.polygon(points, style)
  local corners, count = arguments.points(points)
  local options = options_of(style, styles.FILL)
  local outer = set_blend(options.blend)
  figures.polygon(corners, count, options)
  restore_blend(outer)
end

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param style? retrace.ColorLike|retrace.LineStyle
---@overload fun(from: retrace.VecLike, to: retrace.VecLike, style?: retrace.ColorLike|retrace.LineStyle)
function draw.line(x1, y1, x2, y2, style)
  x1, y1, x2, y2, style = point(x1, y1, x2, y2, style)
  x2, y2, style = point(x2, y2, style)
  local options = options_of(style, styles.LINE)
  local outer = set_blend(options.blend)
  figures.line(x1, y1, x2, y2, options)
  restore_blend(outer)
end

---One line through all the points.
---@param points retrace.VecLike[]|number[]
---@param style? retrace.ColorLike|retrace.LineStyle
function draw.polyline(points, style)
  local corners, count = arguments.points(points)
  local options = options_of(style, styles.POLYLINE)
  local outer = set_blend(options.blend)
  figures.path(corners, count, options)
  restore_blend(outer)
end

---Part of a circle, from one angle to another.
---@param x number
---@param y number
---@param radius number
---@param from number
---@param to number
---@param style? retrace.ColorLike|retrace.LineStyle
---@overload fun(at: retrace.VecLike, r: number, from: number, to: number, style?: retrace.ColorLike|retrace.LineStyle)
function draw.arc(x, y, radius, from, to, style)
  x, y, radius, from, to, style = point(x, y, radius, from, to, style)
  radius, from, to = number(radius, "radius"), number(from, "from"), number(to, "to")
  local options = options_of(style, styles.ARC)
  local outer = set_blend(options.blend)
  figures.arc(x, y, radius, from, to, options)
  restore_blend(outer)
end

---A soft light, which adds to what is behind it unless `blend` says otherwise.
---@param x number
---@param y number
---@param radius number where it has faded to nothing
---@param style? retrace.ColorLike|retrace.Style
---@overload fun(centre: retrace.VecLike, radius: number, style?: retrace.ColorLike|retrace.Style)
function draw.glow(x, y, radius, style)
  x, y, radius, style = point(x, y, radius, style)
  local renderer, options = canvas.require_renderer(), options_of(style, styles.GLOW)
  local paint = arguments.paint(options, options.color)
  paint.glow, paint.is_additive = number(radius, "radius"), not options.blend
  local outer = set_blend(options.blend)
  C.shapes_box(renderer, x, y, 0, 0, 0, paint)
  restore_blend(outer)
end

---A rectangle that goes from one colour to another.
---@param x number
---@param y number
---@param width number
---@param height number
---@param from retrace.ColorLike
---@param to retrace.ColorLike
---@param style? retrace.GradientStyle
---@overload fun(at: retrace.VecLike, w: number, h: number, from: any, to: any, style?: retrace.GradientStyle)
function draw.gradient(x, y, width, height, from, to, style)
  x, y, width, height, from, to, style = point(x, y, width, height, from, to, style)
  width, height = number(width, "width"), number(height, "height")
  local renderer, options = canvas.require_renderer(), options_of(style, styles.GRADIENT)
  local paint = arguments.paint(options, from, to)
  local outer = set_blend(options.blend)
  if options.direction == "radial" then
    C.shapes_radial(renderer, x, y, width, height, number(options.start or 0, "start"), paint)
  else
    C.shapes_box(renderer, x + width / 2, y + height / 2, width / 2, height / 2, 0, paint)
  end
  restore_blend(outer)
end

---@param text string|number UTF-8
---@param x number
---@param y number
---@param style? retrace.ColorLike|retrace.TextStyle
---@overload fun(text: string|number, at: retrace.VecLike, style?: retrace.ColorLike|retrace.TextStyle)
function draw.text(text, x, y, style)
  x, y, style = point(x, y, style)
  local utf8, options = arguments.text(text), options_of(style, styles.TEXT)
  local setting, paint = arguments.text_style(options), arguments.paint(options, options.color)
  local renderer = canvas.push()
  set_blend(options.blend)
  C.glyphs_draw(renderer, setting, utf8, #utf8, x, y, paint.color)
  canvas.pop()
end

local place = native.new("Vec2")

---The room that text takes. Like `caret` and `offset_at`, it works in any callback.
---@param text string|number
---@param style? retrace.TextStyle
---@return number width
---@return number height
function draw.measure(text, style)
  local utf8 = arguments.text(text)
  C.layout_measure(arguments.text_style(options_of(style, styles.TEXT)), utf8, #utf8, place)
  return place.x, place.y
end

---The top of the caret after this many bytes, relative to where the text is drawn.
---@param text string
---@param bytes integer
---@param style? retrace.TextStyle
---@return number x
---@return number y
function draw.caret(text, bytes, style)
  local utf8, setting = arguments.text(text), arguments.text_style(options_of(style, styles.TEXT))
  C.layout_caret(setting, utf8, #utf8, math.max(number(bytes, "bytes"), 0), place)
  return place.x, place.y
end

---How many bytes come before the caret that is nearest to a place in the text.
---@param text string
---@param x number
---@param y number
---@param style? retrace.TextStyle
---@return integer
function draw.offset_at(text, x, y, style)
  x, y, style = point(x, y, style)
  local utf8, setting = arguments.text(text), arguments.text_style(options_of(style, styles.TEXT))
  return tonumber(C.layout_offset_at(setting, utf8, #utf8, x, y)) --[[@as integer]]
end

---How many characters text has, as a reader counts them and as `reveal` does.
---@param text string|number
---@param style? retrace.TextStyle
---@return integer
function draw.length(text, style)
  local utf8, setting = arguments.text(text), arguments.text_style(options_of(style, styles.TEXT))
  return C.layout_of(setting, utf8, #utf8).character_count
end

---Text, such as a player's name, in a form that `markup` shows just as it is.
---@param text string|number
---@return string
function draw.escape(text)
  return (arguments.text(text):gsub("%[", "[["))
end

---A picture, or a frame of an Aseprite export.
---@param name string a file under assets/, or a canvas
---@param x number
---@param y number
---@param style? retrace.ColorLike|retrace.ImageStyle
---@overload fun(name: string, at: retrace.VecLike, style?: retrace.ColorLike|retrace.ImageStyle)
function draw.image(name, x, y, style)
  x, y, style = point(x, y, style)
  local sheet = sheets.get(arguments.name(name, "an image's name"))
  local options = options_of(style, styles.IMAGE)
  local outer = set_blend(options.blend)
  figures.image(sheet, x, y, options)
  restore_blend(outer)
end

---Triangles with a picture stretched over them, or a colour at each corner.
---@param points retrace.VecLike[]|number[]
---@param style? retrace.ColorLike|retrace.MeshStyle
function draw.mesh(points, style)
  local options = options_of(style, styles.MESH)
  local outer = set_blend(options.blend)
  meshes.draw(points, options)
  restore_blend(outer)
end

---The size of a picture, or of an export's first frame. It works in any callback.
---@param name string
---@return number width
---@return number height
function draw.image_size(name)
  local frame = sheets.get(arguments.name(name, "an image's name")).cut.frames[0]
  return frame.width, frame.height
end

---Saves the transform, clip, masks, tint, blend mode and shader until `pop`, and moves to a new origin.
---Given an object it moves into that object's space, and given "view" into the view's.
---@param x? number
---@param y? number
---@param angle? number
---@param scale? number
---@overload fun(origin: retrace.VecLike, angle?: number, scale?: number)
---@overload fun(space: retrace.Object|"view")
function draw.push(x, y, angle, scale)
  local renderer, space = canvas.push(), x --[[@as any]]
  if store.is_object(space) then
    canvas.enter_object(store.slot_of(space))
  elseif space == "view" then
    C.canvas_enter_view(renderer)
  elseif space then
    x, y, angle, scale = point(x, y, angle, scale)
    scale = number(scale or 1, "scale")
    C.canvas_transform(renderer, x, y, number(angle or 0, "angle"), scale, scale)
  end
end

---Goes back to the state at the last `push`. The end of a callback does so too.
function draw.pop()
  canvas.pop()
end

---@param x number
---@param y number
---@overload fun(by: retrace.VecLike)
function draw.translate(x, y)
  x, y = point(x, y)
  C.canvas_transform(canvas.require_renderer(), x, y, 0, 1, 1)
end

---@param angle number
function draw.rotate(angle)
  C.canvas_transform(canvas.require_renderer(), 0, 0, number(angle, "angle"), 1, 1)
end

---@param x number
---@param y? number the same as x by default
function draw.scale(x, y)
  C.canvas_transform(canvas.require_renderer(), 0, 0, 0, number(x, "x"), number(y or x, "y"))
end

---Hides all that is outside a rectangle, as well as what earlier clips hide.
---@param x number
---@param y number
---@param width number
---@param height number
---@overload fun(corner: retrace.VecLike, width: number, height: number)
function draw.clip(x, y, width, height)
  x, y, width, height = point(x, y, width, height)
  C.canvas_clip(canvas.require_renderer(), x, y, number(width, "width"), number(height, "height"))
end

local tint = native.new("Color")

---Multiplies all that follows by a colour.
---@param by retrace.ColorLike
function draw.tint(by)
  tint.r, tint.g, tint.b, tint.a = color.unpack(by)
  C.canvas_tint(canvas.require_renderer(), tint)
end

---Multiplies the alpha of all that follows.
---@param opacity number
function draw.opacity(opacity)
  tint.r, tint.g, tint.b, tint.a = 1, 1, 1, number(opacity, "opacity")
  C.canvas_tint(canvas.require_renderer(), tint)
end

---How all that follows is combined with what is behind it.
---@param mode retrace.Blend
function draw.blend(mode)
  arguments.choice(mode, "blend", canvas.BLENDS)
  set_blend(mode)
end

---Draws the images and meshes that follow through a fragment shader, or with nil as they are.
---@param name string? a file under assets/
---@param uniforms? table<string, any>
function draw.shader(name, uniforms)
  local renderer = canvas.require_renderer()
  if uniforms ~= nil and type(uniforms) ~= "table" then
    raise(wording.expected("a table of uniforms", uniforms))
  end
  local program = name and shaders.prepare(arguments.name(name, "a shader's name"), uniforms)
  C.canvas_set_shader(renderer, program)
end

---Where an object is drawn in this frame: between two ticks, and lifted by its z.
---@param object retrace.Object
---@return number x
---@return number y
---@return number angle
function draw.pose(object)
  if not store.is_object(object) then
    raise(wording.expected("an object", object))
  end
  local slot = store.slot_of(object)
  local pose = canvas.pose(slot)
  return pose.position.x, pose.position.y, C.world_heading(store.world, slot, canvas.walk.alpha)
end

---`rt.time()` as this frame shows it, between two ticks.
---@return number
function draw.time()
  return canvas.time()
end

local box = native.new("Box")

---The area that can be seen, in the coordinates that are being drawn in.
---@return number left
---@return number top
---@return number right
---@return number bottom
function draw.visible()
  C.canvas_visible(canvas.require_renderer(), box)
  return box.min.x, box.min.y, box.max.x, box.max.y
end

---A colour from any of its forms, with its alpha multiplied.
---@param value retrace.ColorLike
---@param opacity? number
---@return retrace.Color
function draw.color(value, opacity)
  return color.fade(value, number(opacity or 1, "opacity"))
end

---The colour `t` of the way from one to another.
---@param from retrace.ColorLike
---@param to retrace.ColorLike
---@param t number
---@return retrace.Color
function draw.mix(from, to, t)
  return color.mix(from, to, number(t, "t"))
end

return draw
