-- Checks the points and options of rt.draw.mesh, and joins them into triangles for C.
local arguments = require("retrace.features.display.arguments")
local canvas = require("retrace.features.display.canvas")
local color = require("retrace.base.color")
local figures = require("retrace.features.display.figures")
local native = require("retrace.base.native")
local raise = require("retrace.base.raise")
local sheets = require("retrace.features.display.sheets")
local wording = require("retrace.base.wording")

native.include("render/mesh.h")
local C = native.C

local meshes = {}

local MOST_POINTS = 1000000

---A mode's faces have `size` points, and each begins `step` points after the one before.
local MODES = {
  triangles = { size = 3, step = 3 },
  quads = { size = 4, step = 4 },
  fan = { size = 3, step = 1 },
  strip = { size = 3, step = 1 },
}

local mesh = native.new("Mesh")

-- Room that is reused from mesh to mesh. `order` has the points to join, counted from 0.
---@type any, any, any
local vertices, order, indices
local capacity = 0

---@param count integer
local function reserve(count)
  if count > MOST_POINTS then
    raise("a mesh may have %d points and indices, not %d", MOST_POINTS, count)
  elseif count >= capacity then
    capacity = 2 * count + 1
    vertices, order = native.new("MeshVertex[?]", capacity), native.new("uint32_t[?]", capacity)
    indices = native.new("uint32_t[?]", 3 * capacity)
  end
end

---@param name string
---@param list any
---@return table?
local function optional_list(name, list)
  if list ~= nil and type(list) ~= "table" then
    raise("%s: %s", name, wording.expected("a list", list))
  end
  return list
end

---@param name string
---@param given integer
---@param count integer
local function require_one_each(name, given, count)
  if given ~= count then
    raise("%s: the mesh has %d points, so it needs %d of these, not %d", name, count, count, given)
  end
end

---@param corners any a `Vec2 *`
---@param count integer
---@param colors table?
local function read_points(corners, count, colors)
  if colors then
    require_one_each("colors", #colors, count)
  end
  for at = 0, count - 1 do
    local vertex, r, g, b, a = vertices[at], 1, 1, 1, 1
    if colors then
      r, g, b, a = color.unpack(colors[at + 1])
    end
    vertex.position.x, vertex.position.y = corners[at].x, corners[at].y
    vertex.uv.x, vertex.uv.y = 0, 0
    vertex.color.r, vertex.color.g, vertex.color.b, vertex.color.a = r, g, b, a
  end
end

---@param uvs any
---@param count integer
local function read_uvs(uvs, count)
  local places, given = arguments.points(uvs)
  require_one_each("uvs", given, count)
  for at = 0, count - 1 do
    vertices[at].uv.x, vertices[at].uv.y = places[at].x, places[at].y
  end
end

---@param given table?
---@param count integer of points
---@return integer length of `order`
local function read_order(given, count)
  local length = given and #given or count
  for at = 1, length do
    local index = at
    if given then
      index = given[at]
    end
    if type(index) ~= "number" or index % 1 ~= 0 or index < 1 or index > count then
      raise("indices: %s", wording.expected(("a whole number from 1 to %d"):format(count), index))
    end
    order[at - 1] = index - 1
  end
  return length
end

---@param name any
---@param length integer
---@return integer count of `indices`
local function join(name, length)
  local mode, count = arguments.choice(name, "mode", MODES), 0
  if length % mode.step ~= 0 then
    raise("%s take %d points each, and %d are left over", name, mode.step, length % mode.step)
  end
  for first = 0, length - mode.size, mode.step do
    for last = first + 2, first + mode.size - 1 do
      indices[count] = order[name == "fan" and 0 or first]
      indices[count + 1], indices[count + 2] = order[last - 1], order[last]
      count = count + 3
    end
  end
  return count
end

---@param options table
local function choose_picture(options)
  mesh.texture = nil
  if options.image then
    if not options.uvs then
      raise("a mesh with an image needs uvs: each point's place in the image, from 0 to 1")
    end
    local sheet = sheets.get(arguments.name(options.image, "an image's name"))
    mesh.texture, mesh.piece = sheet.cut.texture, figures.piece(sheet, options)
  end
end

---@param points any
---@param options table
function meshes.draw(points, options)
  local renderer = canvas.require_renderer()
  local corners, count = arguments.points(points)
  local given_order = optional_list("indices", options.indices)
  reserve(math.max(count, given_order and #given_order or 0))
  read_points(corners, count, optional_list("colors", options.colors))
  if options.uvs then
    read_uvs(options.uvs, count)
  end
  mesh.index_count = join(options.mode or "triangles", read_order(given_order, count))
  mesh.vertices, mesh.indices = vertices, indices
  choose_picture(options)
  C.mesh_draw(renderer, mesh, arguments.paint(options, options.color).color)
end

return meshes
