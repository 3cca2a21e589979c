-- The `shape` component: the one geometry that drawing, physics, lasers, navigation and clicks use.
local canvas = require("retrace.features.display.canvas")
local core_component = require("retrace.core.objects.core_component")
local native = require("retrace.base.native")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")
local vec = require("retrace.base.vec")
local wording = require("retrace.base.wording")

native.include("geometry/polygon.h")
local C = native.C

local LARGEST = 1e9
local DEFAULT_SIZE = vec(32, 32)
local GEOMETRIES = { "size", "radius", "length", "points", "quads" }
local IS_GEOMETRY = tables.set_of_words(table.concat(GEOMETRIES, " "))
local MOST_QUADS = C.SHAPE_MAX_POINTS / 4

---@param points retrace.Vec[]
---@return any array of Vec2
local function to_corners(points)
  local corners = native.new("Vec2[?]", #points)
  for at, point in ipairs(points) do
    corners[at - 1].x, corners[at - 1].y = point.x, point.y
  end
  return corners
end

---@param list table
---@return retrace.Vec[]?
---@return string? problem
local function check_points(list)
  if not tables.is_list(list) or #list > C.SHAPE_MAX_POINTS then
    return nil, wording.expected(("a list of at most %d points"):format(C.SHAPE_MAX_POINTS), list)
  end
  local points = {}
  for at, item in ipairs(list) do
    points[at] = vec.convert(item)
    if not (points[at] and points[at]:length() <= LARGEST) then
      return nil, ("point %d: %s"):format(at, wording.expected("[x, y]", item))
    end
  end
  local corners = to_corners(points)
  if not C.polygon_check(corners, C.polygon_tidy(corners, #points), native.error) then
    return nil, native.error_message()
  end
  return points
end

local quad_corners = native.new("Vec2[?]", C.SHAPE_MAX_POINTS)

---@param numbers number[]
---@return any corners valid until the next call
---@return integer count
local function to_quad_corners(numbers)
  local count = #numbers / 2
  for at = 1, count do
    quad_corners[at - 1].x, quad_corners[at - 1].y = numbers[2 * at - 1], numbers[2 * at]
  end
  return quad_corners, count
end

---@param numbers table
---@return number[]?
---@return string? problem
local function check_quads(numbers)
  local is_valid = tables.is_list(numbers) and #numbers % 8 == 0 and #numbers <= 8 * MOST_QUADS
  for _, number in ipairs(numbers) do
    is_valid = is_valid and type(number) == "number" and math.abs(number) <= LARGEST
  end
  if not is_valid then
    local wanted = ("eight numbers for each of at most %d quads"):format(MOST_QUADS)
    return nil, wording.expected(wanted, numbers)
  end
  local corners, count = to_quad_corners(numbers)
  for quad = 1, count / 4 do
    if not C.shape_is_quad(corners + 4 * (quad - 1)) then
      return nil, ("quad %d must be convex and have an area"):format(quad)
    end
  end
  return tables.copy(numbers)
end

---@param slot integer
---@param values table
local function apply_geometry(slot, values)
  if not values.enabled then
    C.shape_clear(store.world, slot)
  elseif values.points then
    C.shape_set_polygon(store.world, slot, to_corners(values.points), #values.points, native.error)
  elseif values.quads then
    C.shape_set_quads(store.world, slot, to_quad_corners(values.quads))
  elseif values.radius then
    C.shape_set_circle(store.world, slot, values.radius)
  elseif values.length then
    C.shape_set_segment(store.world, slot, values.length)
  else
    local size = values.size or DEFAULT_SIZE
    C.shape_set_rectangle(store.world, slot, size.x, size.y)
  end
end

---@param slot integer
---@param values table
local function apply_look(slot, values)
  local look = canvas.looks.shapes[slot]
  canvas.set_color(look.color, values.color)
  canvas.set_color(look.gradient, values.gradient or values.color)
  canvas.set_color(look.side, values.side or values.gradient or values.color)
  canvas.set_color(look.outline, values.outline or values.color)
  look.has_gradient, look.blend = values.gradient ~= nil, canvas.BLENDS[values.blend]
  look.outline_width = values.outline and values.outline_width or 0
  look.corner_radius, look.thickness, look.glow =
    values.corner_radius, values.thickness, values.glow
  C.looks_show(canvas.looks, slot, C.LOOK_SHAPE, values.enabled and values.visible)
end

return core_component.define({
  name = "shape",
  doc = "A rectangle, circle, segment or polygon, centred on the object",
  order = -1,
  is_shareable = true,
  ignores_repeats = true,
  exclusive = GEOMETRIES,
  properties = {
    size = {
      type = "vec",
      optional = true,
      min = 0,
      max = LARGEST,
      doc = "A rectangle's width and height",
    },
    radius = { type = "number", optional = true, min = 0, max = LARGEST, doc = "A circle's radius" },
    length = {
      type = "number",
      optional = true,
      min = 0,
      max = LARGEST,
      doc = "A segment's length, along x",
    },
    points = { type = "table", optional = true, check = check_points, doc = "A polygon's corners" },
    quads = {
      type = "table",
      optional = true,
      check = check_quads,
      doc = "Many convex pieces: x and y of four corners for each; a triangle repeats one",
    },
    color = { default = "#ffffff", doc = "What it is filled with" },
    gradient = {
      type = "color",
      optional = true,
      doc = "The colour that it fades to at the bottom",
    },
    side = {
      type = "color",
      optional = true,
      doc = "Of its sides before shading, if its body has a height",
    },
    outline = { type = "color", optional = true, doc = "The colour of its edge" },
    outline_width = { default = 1.5, min = 0, max = LARGEST, doc = "The width of its edge" },
    corner_radius = {
      default = 0,
      min = 0,
      max = LARGEST,
      doc = "Rounds a rectangle or segment as drawn",
    },
    thickness = { default = 4, min = 0, max = LARGEST, doc = "How thick a segment is drawn" },
    glow = { default = 0, min = 0, max = LARGEST, doc = "How far a halo reaches" },
    blend = {
      default = "alpha",
      options = canvas.BLEND_NAMES,
      doc = "How it is combined with what is behind",
    },
    visible = { default = true, doc = "Whether it is drawn; it is there either way" },
  },
  apply = function(slot, values, changed)
    if not changed or changed == "enabled" or IS_GEOMETRY[changed] then
      apply_geometry(slot, values)
    end
    apply_look(slot, values)
  end,
  detach = function(slot)
    C.shape_clear(store.world, slot)
    C.looks_show(canvas.looks, slot, C.LOOK_SHAPE, false)
  end,
})
