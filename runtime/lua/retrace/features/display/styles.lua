-- The options that each function of rt.draw takes.
local Options = require("retrace.core.schema.options")

---@alias retrace.Blend "alpha"|"add"|"multiply"|"screen"|"erase"

---@class retrace.Style
---@field color? retrace.ColorLike white by default
---@field opacity? number multiplies its alpha
---@field blend? retrace.Blend

---@class retrace.FillStyle : retrace.Style
---@field to? retrace.ColorLike the colour at the bottom, for a gradient
---@field direction? "down"|"right" of the gradient
---@field outline? retrace.ColorLike without `color`, the shape is not filled
---@field width? number of the outline; 1 by default
---@field radius? number of a rectangle's corners
---@field glow? number how far a halo reaches

---@class retrace.LineStyle : retrace.Style
---@field width? number 1 by default
---@field end_width? number the width at the far end
---@field to? retrace.ColorLike the colour at the far end
---@field glow? number how far a halo reaches
---@field round? boolean whether the ends are round
---@field closed? boolean whether a polyline returns to its start
---@field fill? boolean whether an arc is a filled slice
---@field dash? number the length of a line's dashes and gaps
---@field dash_offset? number how far along they have moved

---@class retrace.GradientStyle : retrace.Style
---@field direction? "down"|"right"|"radial"
---@field start? number how far out, from 0 to 1, a radial gradient begins

---@class retrace.TextStyle : retrace.Style
---@field size? number 16 by default
---@field font? string "sans", "bold", "mono", "pixel", a file under assets/, or several with commas
---@field align? "left"|"center"|"right" which part of each line is at x
---@field valign? "top"|"middle"|"bottom" which part of the text is at y
---@field wrap? number the widest that a line may be
---@field line_height? number as a multiple of the size; 1.25 by default
---@field crisp? boolean draws whole pixels with hard edges, as a pixel font needs
---@field outline? retrace.ColorLike
---@field outline_width? number 1 by default
---@field shadow? retrace.ColorLike
---@field shadow_offset? retrace.VecLike {1, 1} by default
---@field markup? boolean reads colour spans: `[color=#f80]hot[/color]`
---@field reveal? number how many characters show; all by default

---@class retrace.ImageStyle : retrace.Style
---@field anchor? retrace.VecLike the point that is at x, y; {0.5, 0.5} by default
---@field angle? number
---@field scale? number|retrace.VecLike
---@field size? retrace.VecLike stretches it to this width and height
---@field flip_x? boolean
---@field flip_y? boolean
---@field region? number[] the part of the picture to draw: x, y, width and height
---@field frame? integer of an Aseprite export, from 0
---@field animation? string a tag of that export
---@field time? number seconds into the animation; world time by default

---@class retrace.MeshStyle : retrace.Style
---@field mode? "triangles"|"quads"|"fan"|"strip" how the points are joined; triangles by default
---@field indices? integer[] the points to join, counted from 1; by default all, in order
---@field colors? retrace.ColorLike[] one for each point
---@field image? string a file under assets/, or a canvas
---@field uvs? retrace.VecLike[]|number[] each point's place in the image, from 0 to 1; beyond that it repeats
---@field region? number[] the part of the picture to use: x, y, width and height
---@field frame? integer of an Aseprite export, from 0
---@field animation? string a tag of that export
---@field time? number seconds into the animation; world time by default

---@class retrace.GroupStyle : retrace.Style
---@field background? retrace.ColorLike what the group starts as; transparent by default
---@field shader? string a fragment shader for the whole group
---@field uniforms? table<string, any> values for that shader

local styles = {}

---The options of a style: these, and those that all have. Their values are checked on the way to C.
---@param names string with spaces between them
---@return retrace.Options
local function keys(names)
  local tests = {}
  for name in ("color opacity blend " .. names):gmatch("%S+") do
    tests[name] = Options.any
  end
  return Options.new(tests)
end

styles.FILL = keys("to direction outline width glow")
styles.RECT = keys("to direction outline width glow radius")
styles.LINE = keys("width end_width to glow round dash dash_offset")
styles.POLYLINE = keys("width end_width to glow round closed")
styles.ARC = keys("width end_width to glow round fill")
styles.GLOW = keys("")
styles.GRADIENT = keys("direction start")
styles.TEXT = keys(
  "size font align valign wrap line_height crisp outline outline_width shadow shadow_offset "
    .. "markup reveal"
)
styles.IMAGE = keys("anchor angle scale size flip_x flip_y region frame animation time")
styles.MESH = keys("mode indices colors image uvs region frame animation time")
styles.GROUP = keys("background shader uniforms")

return styles
