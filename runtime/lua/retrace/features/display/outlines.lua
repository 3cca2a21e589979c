-- The outlines of shapes as they are drawn. They are read from the world and not from physics, which
-- drawing must leave alone.
local canvas = require("retrace.features.display.canvas")
local native = require("retrace.base.native")
local raise = require("retrace.base.raise")
local rig = require("retrace.features.display.camera_rig")
local store = require("retrace.core.store")
local wording = require("retrace.base.wording")

local C = native.C

local outlines = {}

local EVERYWHERE = { -1e300, -1e300, 2e300, 2e300 }
local corners = native.new("Vec2[?]", C.SHAPE_MAX_POINTS)

---@param box number[]
---@param left number
---@param top number
---@param right number
---@param bottom number
---@return boolean
local function reaches(box, left, top, right, bottom)
  return right >= box[1] and left <= box[1] + box[3] and bottom >= box[2] and top <= box[2] + box[4]
end

---@param first integer in `corners`
---@param size integer
---@param box number[]
---@return number[]? points nil if they are outside the box
local function read_piece(first, size, box)
  local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
  for at = first, first + size - 1 do
    left, right = math.min(left, corners[at].x), math.max(right, corners[at].x)
    top, bottom = math.min(top, corners[at].y), math.max(bottom, corners[at].y)
  end
  if not reaches(box, left, top, right, bottom) then
    return nil
  end
  local points = {}
  for at = 1, size do
    points[2 * at - 1], points[2 * at] = corners[first + at - 1].x, corners[first + at - 1].y
  end
  return points
end

---@param found number[][]
---@param slot integer
---@param box number[]
local function add_shape(found, slot, box)
  local shape, pose = store.world.shapes + slot, canvas.pose(slot)
  local x, y = pose.position.x, pose.position.y
  local reach = math.abs(shape.half_size.x * pose.scale.x)
    + shape.half_size.y * (math.abs(pose.scale.y) + math.abs(pose.shear))
  local count = reaches(box, x - reach, y - reach, x + reach, y + reach)
      and C.shape_outline(shape, pose, corners)
    or 0
  local size = shape.kind == C.SHAPE_QUADS and 4 or count
  for first = 0, count - 1, math.max(size, 1) do
    found[#found + 1] = read_piece(first, size, box)
  end
end

---@param objects any
---@param box any
---@return number[][]
function outlines.of(objects, box)
  if type(objects) ~= "table" or store.is_object(objects) then
    raise(wording.expected("a list of objects", objects))
  end
  local _, problem = rig.check_box(box or EVERYWHERE)
  if problem then
    raise("box: %s", problem)
  end
  local found = {}
  for _, object in ipairs(objects) do
    if not store.is_object(object) then
      raise(wording.expected("an object", object))
    elseif store.is_alive(object) and store.has(object.slot, C.OBJECT_IN_PLAY) then
      add_shape(found, object.slot, box or EVERYWHERE)
    end
  end
  return found
end

return outlines
