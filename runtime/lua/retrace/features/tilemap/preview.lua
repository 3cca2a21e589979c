-- The scene that stands for a map which is run by itself.
local document = require("retrace.scene.document")
local geometry = require("retrace.features.tilemap.geometry")
local maps = require("retrace.features.tilemap.maps")
local paths = require("retrace.features.tilemap.paths")
local properties = require("retrace.features.tilemap.properties")
local session = require("retrace.core.session")
local vec = require("retrace.base.vec")

local preview = {}

-- A map up to this size is shown whole, pixel for pixel; a larger one through the usual view.
local LARGEST_VIEW = 4096

---The box round the cells of every layer, moved by its offset.
---@param map retrace.Map
---@return retrace.Vec top_left
---@return retrace.Vec size
local function extent(map)
  local left, top, right, bottom = 0, 0, 0, 0
  for _, layer in ipairs(map.layers) do
    local offset = geometry.offset(layer)
    left, top = math.min(left, math.floor(offset.x)), math.min(top, math.floor(offset.y))
    right, bottom = math.max(right, math.ceil(offset.x)), math.max(bottom, math.ceil(offset.y))
  end
  local from, to = geometry.bounds(map)
  return from + vec(left, top), to - from + vec(right - left, bottom - top)
end

---The map's `gravity` property, unless it is one that means something else.
---@param map retrace.Map
---@return number[]?
local function gravity_of(map)
  local given = properties.read(map.data.properties).gravity
  if type(given) ~= "string" and type(given) ~= "number" then
    return nil
  end
  local x, y = tostring(given):match("^([^,]*),([^,]*)$")
  x, y = tonumber(x or 0), tonumber(y or given)
  return x and y and { x, y } or nil
end

---@param file string a project path
---@return table? scene
---@return string? problem
function preview.scene(file)
  local map, problem = maps.load(file)
  if not map then
    return nil, problem
  end
  local corner, size = extent(map)
  -- An infinite map can grow upwards or leftwards, and must not move under what is playing on it.
  local playing = document.current and document.current.file == file and document.current
  if playing and session.is_development and playing.children[1] then
    corner = vec.zero - playing.children[1].base.fields.position
  end
  local back = map.data.background
  local fits = math.min(size.x, size.y) >= 1 and math.max(size.x, size.y) <= LARGEST_VIEW
  local given = { tilemap = { map = paths.asset_name(file) }, map_viewer = {} }
  return {
    view = {
      size = fits and size or nil,
      background = back.a > 0 and { back.r, back.g, back.b } or nil,
      filter = "nearest",
    },
    gravity = gravity_of(map),
    objects = { { name = "map", position = vec.zero - corner, components = given } },
  }
end

---@param source retrace.Source
---@return boolean
function preview.accepts(source)
  return paths.is_map(source.file, source.text)
end

return preview
