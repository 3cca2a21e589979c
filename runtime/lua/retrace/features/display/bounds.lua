-- The outline by which an object is picked and highlighted: its shape, or else the box round its
-- sprite or text.
local canvas = require("retrace.features.display.canvas")
local draw = require("retrace.features.display.draw_api")
local native = require("retrace.base.native")
local store = require("retrace.core.store")

local C = native.C

local bounds = {}

local corners, pose = native.new("Vec2[?]", C.SHAPE_MAX_POINTS), native.new("Pose")
local extent = native.new("Vec2")

---The corners of the object's shape in the world, as it is drawn. A segment has two.
---@param slot integer
---@param alpha number
---@return number[] points flat; empty if it has no shape
function bounds.shape(slot, alpha)
  local points = {}
  pose = C.world_pose_between(store.world, slot, alpha)
  for at = 0, C.shape_outline(store.world.shapes + slot, pose, corners) - 1 do
    points[2 * at + 1], points[2 * at + 2] = corners[at].x, corners[at].y - pose.z
  end
  return points
end

---The box round the object's sprite or text, in its own space.
---@param object retrace.Object
---@return UiBox?
function bounds.box(object)
  local owned = store.components[object.slot] --[[@as table<string, any>]]
  local sprite, text = owned.sprite, owned.text
  local width, height, along_x, along_y
  if sprite and sprite.image then
    local ok, whole_width, whole_height = pcall(draw.image_size, sprite.image)
    if not ok then
      return nil
    end
    width, height = whole_width / sprite.columns, whole_height / sprite.rows
    along_x, along_y = sprite.anchor.x, sprite.anchor.y
  elseif text then
    local look = canvas.looks.texts[object.slot]
    C.layout_measure(look.style, look.text, look.size, extent)
    width, height = extent.x, extent.y
    along_x, along_y = look.style.align_x, look.style.align_y
  else
    return nil
  end
  return { x = -width * along_x, y = -height * along_y, width = width, height = height }
end

return bounds
