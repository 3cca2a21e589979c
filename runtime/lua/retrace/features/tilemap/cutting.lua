-- Cuts an area out of a map's merged bodies, so that a changed chunk can have bodies of its own.
local core_component = require("retrace.core.objects.core_component")
local lifecycle = require("retrace.core.objects.lifecycle")
local store = require("retrace.core.store")

---@class retrace.Area
---@field left number
---@field top number
---@field right number
---@field bottom number

-- Pixels. Edges of tiles' shapes are multiples of a far larger step.
local HAIR = 1e-4

---@param quads number[]
---@param left number
---@param top number
---@param right number
---@param bottom number
local function add_box(quads, left, top, right, bottom)
  if right - left > HAIR and bottom - top > HAIR then
    table.move({ left, top, right, top, right, bottom, left, bottom }, 1, 8, #quads + 1, quads)
  end
end

---The box round the quad whose numbers start at an index.
---@param quads number[]
---@param at integer
---@return retrace.Area
local function box_round(quads, at)
  local x1, y1, x2, y2, x3, y3, x4, y4 = unpack(quads, at, at + 7)
  return {
    left = math.min(x1, x2, x3, x4),
    top = math.min(y1, y2, y3, y4),
    right = math.max(x1, x2, x3, x4),
    bottom = math.max(y1, y2, y3, y4),
  }
end

---@param a retrace.Area
---@param b retrace.Area
---@return boolean
local function overlaps(a, b)
  return math.min(a.right, b.right) - math.max(a.left, b.left) > HAIR
    and math.min(a.bottom, b.bottom) - math.max(a.top, b.top) > HAIR
end

---Only boxes are merged across cells, so any other quad is wholly in the hole or wholly out of it.
---@param quads number[]
---@param hole retrace.Area
---@return number[]? remainder nil if the hole misses them all
local function subtract(quads, hole)
  local kept, is_cut = {}, false
  for at = 1, #quads, 8 do
    local box = box_round(quads, at)
    if overlaps(box, hole) then
      local top, bottom = math.max(box.top, hole.top), math.min(box.bottom, hole.bottom)
      add_box(kept, box.left, box.top, box.right, top)
      add_box(kept, box.left, top, hole.left, bottom)
      add_box(kept, hole.right, top, box.right, bottom)
      add_box(kept, box.left, bottom, box.right, box.bottom)
      is_cut = true
    else
      table.move(quads, at, at + 7, #kept + 1, kept)
    end
  end
  return is_cut and kept or nil
end

---@param object retrace.Object
---@param shape retrace.Component
---@param hole retrace.Area measured from the object
local function cut_shape(object, shape, hole)
  local values = core_component.values(shape)
  local quads, size = values.quads, values.size
  if size then
    quads = {}
    add_box(quads, -size.x / 2, -size.y / 2, size.x / 2, size.y / 2)
  end
  local kept = quads and subtract(quads, hole)
  if kept and kept[1] then
    core_component.write(shape, "quads", kept)
  elseif
    kept or (not quads and hole.left < 0 and hole.right > 0 and hole.top < 0 and hole.bottom > 0)
  then
    lifecycle.destroy(object)
  end
end

---@param body retrace.MapBody
---@param area retrace.Area
local function cut_body(body, area)
  local shape = store.is_alive(body.object) and store.components[body.slot].shape
  if shape then
    local x, y = body.x, body.y
    local hole =
      { left = area.left - x, top = area.top - y, right = area.right - x, bottom = area.bottom - y }
    cut_shape(body.object, shape, hole)
  end
end

---The search is apart from the cutting, so that its loop is compiled.
---@param bodies retrace.MapBody[]
---@param area retrace.Area
---@return retrace.MapBody[]
local function bodies_near(bodies, area)
  local near = {}
  local x, y = (area.left + area.right) / 2, (area.top + area.bottom) / 2
  local half_width, half_height = area.right - x, area.bottom - y
  for at = 1, #bodies do
    local body = bodies[at]
    local across = math.abs(body.x - x) - body.half_width - half_width
    if math.max(across, math.abs(body.y - y) - body.half_height - half_height) < 0 then
      near[#near + 1] = body
    end
  end
  return near
end

---Cutting the same area again changes nothing.
---@param bodies retrace.MapBody[]
---@param area retrace.Area in the map's space
return function(bodies, area)
  for _, body in ipairs(bodies_near(bodies, area)) do
    cut_body(body, area)
  end
end
