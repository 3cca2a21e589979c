-- What can be taken hold of on an object, and what dragging each of those does.
local bounds = require("retrace.features.display.bounds")
local components = require("retrace.core.objects.components")
local grid = require("retrace.tools.edit_mode.grid")
local poses = require("retrace.tools.editing.poses")
local preferences = require("retrace.tools.inspector.preferences")
local spaces = require("retrace.core.pose")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")
local theme = require("retrace.features.ui.kit.theme")
local tweaks = require("retrace.scene.tweaks")
local vec = require("retrace.base.vec")

---@class retrace.HandleDrag
---@field to retrace.Vec where the grip has been taken, in the world
---@field free retrace.Vec the same without snapping
---@field snaps boolean
---@field is_even boolean Shift keeps the proportions
---@field is_centred boolean Alt keeps the centre

---@class retrace.Grip
---@field label string
---@field does string for undo
---@field at retrace.Vec the point of the world that it stands for
---@field shown? retrace.Vec where it is, if that is to one side
---@field drag fun(drag: retrace.HandleDrag): any, string?
---@field remove? fun(): any, string?
---@field tooltip? string
---@field tied_to? retrace.Vec a line is drawn to here
---@field color? string
---@field is_round? boolean
---@field is_minor? boolean

---The object as it was when its grips were made.
---@class retrace.Subject
---@field object retrace.Object
---@field name string
---@field pose retrace.Pose in the world, as it is drawn
---@field outer retrace.Pose its parent's
---@field own retrace.Pose
---@field pixel number
---@field grips retrace.Grip[]

local grips = {}

local TURN_REACH, TURN_STEP, LEAST_SIDE = 26, 15, 30
-- stylua: ignore
local SIDES = {
  { "top", 0, -1 }, { "bottom", 0, 1 }, { "left", -1, 0 }, { "right", 1, 0 },
  { "top left", -1, -1 }, { "top right", 1, -1 }, { "bottom left", -1, 1 }, { "bottom right", 1, 1 },
}

---@param object retrace.Object?
---@return retrace.Pose
local function pose_of(object)
  local pose = spaces.of(object and store.is_alive(object) and object.slot or 0)
  pose.position = vec(pose.position.x, pose.position.y - pose.position.z)
  return pose
end

---@param point retrace.Vec
---@return retrace.Vec
local function tidy(point)
  return vec(grid.round(point.x * 100, 1) / 100, grid.round(point.y * 100, 1) / 100)
end

---Moves the object's origin to a point of its own space.
---@param subject retrace.Subject
---@param point retrace.Vec
local function shift_origin(subject, point)
  local own = subject.own
  local at = tidy(spaces.to_world(own, point))
  local place = vec(at.x, at.y, own.position.z)
  if place ~= subject.object.position then
    tweaks.move(subject.object, place, place)
  end
end

---One axis of a box after its side has been dragged.
---@return number from
---@return number to
local function dragged_span(from, length, side, place, is_centred)
  local to, middle = from + length, from + length / 2
  if side == 0 then
    return from, to
  elseif is_centred then
    local reach = math.max(0.5, (place - middle) * side)
    return middle - reach, middle + reach
  end
  return side < 0 and math.min(place, to - 1) or from, side > 0 and math.max(place, from + 1) or to
end

---@param box UiBox
---@param side table
---@param point retrace.Vec in the object's space
---@param drag retrace.HandleDrag
---@return UiBox
local function dragged_box(box, side, point, drag)
  local left, right = dragged_span(box.x, box.width, side[2], point.x, drag.is_centred)
  if drag.is_even and side[2] ~= 0 and side[3] ~= 0 then
    local growth = ((right - left) / box.width - 1) * box.height / (drag.is_centred and 2 or 1)
    point = vec(point.x, side[3] < 0 and box.y - growth or box.y + box.height + growth)
  end
  local top, bottom = dragged_span(box.y, box.height, side[3], point.y, drag.is_centred)
  return { x = left, y = top, width = right - left, height = bottom - top }
end

---@param subject retrace.Subject
---@param box UiBox in the object's space
---@param margin number how far outside it the handles are, on the screen
---@param resize fun(new: UiBox): any, string?
local function add_box(subject, box, margin, resize)
  local pose = subject.pose
  local across = math.abs(box.width * pose.scale.x) / subject.pixel
  local down = math.abs(box.height * pose.scale.y) / subject.pixel
  for _, side in ipairs(box.width > 0 and box.height > 0 and SIDES or {}) do
    local x, y = side[2], side[3]
    local at =
      spaces.to_world(pose, vec(box.x + box.width * (x + 1) / 2, box.y + box.height * (y + 1) / 2))
    local outwards = vec(pose.scale.x < 0 and -x or x, pose.scale.y < 0 and -y or y)
    -- A side that is short on the screen has no room for a handle between its corners.
    local is_crowded = (x == 0 and across < LEAST_SIDE)
      or (y == 0 and down < LEAST_SIDE and across < LEAST_SIDE)
    if not is_crowded then
      table.insert(subject.grips, {
        label = "Resize " .. side[1],
        does = "resizing " .. subject.name,
        at = at,
        shown = at + outwards:rotated(pose.angle) * margin * subject.pixel,
        drag = function(drag)
          return resize(dragged_box(box, side, spaces.to_local(pose, drag.to), drag))
        end,
      })
    end
  end
end

---@param subject retrace.Subject
---@param size retrace.Vec
---@return number top
local function add_rectangle(subject, size)
  local box = { x = -size.x / 2, y = -size.y / 2, width = size.x, height = size.y }
  add_box(subject, box, 6, function(new)
    shift_origin(subject, vec(new.x + new.width / 2, new.y + new.height / 2))
    return tweaks.set(subject.object, "shape", "size", tidy(vec(new.width, new.height)))
  end)
  return box.y
end

---A picture or a text has no size of its own, so it is scaled.
---@param subject retrace.Subject
---@param box UiBox
---@return number top
local function add_scaling(subject, box)
  add_box(subject, box, 6, function(new)
    local x, y, scale = new.width / box.width, new.height / box.height, subject.own.scale
    shift_origin(subject, vec(new.x - box.x * x, new.y - box.y * y))
    return tweaks.set(
      subject.object,
      nil,
      "scale",
      { poses.tidy(scale.x * x), poses.tidy(scale.y * y) }
    )
  end)
  return box.y
end

---A grip that sets how far a circle or a segment reaches.
---@param subject retrace.Subject
---@param key "radius"|"length"
---@param reach number
local function add_reach(subject, key, reach)
  local at = spaces.to_world(subject.pose, vec(reach, 0))
  table.insert(subject.grips, {
    label = "Resize " .. key,
    does = "resizing " .. subject.name,
    at = at,
    shown = at + vec(6 * subject.pixel, 0):rotated(subject.pose.angle),
    drag = function(drag)
      local step = drag.snaps and preferences.values.grid_size / 2 or 1
      local wanted =
        math.max(step, grid.round(spaces.to_local(subject.pose, drag.free):length(), step))
      return tweaks.set(subject.object, "shape", key, key == "length" and 2 * wanted or wanted)
    end,
  })
end

---@param points retrace.Vec[]
---@return UiBox
local function box_round(points)
  local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
  for _, point in ipairs(points) do
    left, right = math.min(left, point.x), math.max(right, point.x)
    top, bottom = math.min(top, point.y), math.max(bottom, point.y)
  end
  return { x = left, y = top, width = right - left, height = bottom - top }
end

---A grip for a corner of a polygon, or with `is_new` for the middle of the edge before it.
---@param subject retrace.Subject
---@param points retrace.Vec[]
---@param at integer
---@param is_new boolean
local function add_point(subject, points, at, is_new)
  local function edited(edit)
    local list = tables.copy(points)
    edit(list)
    return tweaks.set(subject.object, "shape", "points", list)
  end
  local place = is_new and (points[at] + (points[at - 1] or points[#points])) / 2 or points[at]
  local grip = { does = "reshaping " .. subject.name, at = spaces.to_world(subject.pose, place) }
  grip.label, grip.color = (is_new and "New point " or "Point ") .. at, theme.changed
  grip.is_round, grip.is_minor = true, is_new
  grip.tooltip = is_new and "Drag to add a point" or "Drag to move; right click to remove"
  function grip.drag(drag)
    return edited(function(list)
      if not is_new then
        table.remove(list, at)
      end
      table.insert(list, at, tidy(spaces.to_local(subject.pose, drag.to)))
    end)
  end
  if not is_new then
    function grip.remove()
      return edited(function(list)
        table.remove(list, at)
      end)
    end
  end
  table.insert(subject.grips, grip)
end

---@param subject retrace.Subject
---@param points retrace.Vec[]
---@return number top
local function add_polygon(subject, points)
  local box = box_round(points)
  add_box(subject, box, 14, function(new)
    local stretched = {}
    for at, point in ipairs(points) do
      local x, y = (point.x - box.x) / box.width, (point.y - box.y) / box.height
      stretched[at] = tidy(vec(new.x + x * new.width, new.y + y * new.height))
    end
    return tweaks.set(subject.object, "shape", "points", stretched)
  end)
  for _, is_new in ipairs({ true, false }) do
    for at = 1, #points do
      add_point(subject, points, at, is_new)
    end
  end
  return box.y
end

---@param subject retrace.Subject
---@return number top how far up the object reaches, in its own space
local function add_sizing(subject)
  local shape, box = store.components[subject.object.slot].shape, bounds.box(subject.object)
  if box and not (shape and shape.visible) then
    return add_scaling(subject, box)
  elseif not shape or shape.quads then
    return 0
  elseif shape.points then
    return add_polygon(subject, shape.points)
  elseif shape.radius then
    add_reach(subject, "radius", shape.radius)
    return -shape.radius
  elseif shape.length then
    add_reach(subject, "length", shape.length / 2)
    return 0
  end
  return add_rectangle(subject, shape.size or vec(32, 32))
end

---@param subject retrace.Subject
---@param top number
local function add_turning(subject, top)
  local pose = subject.pose
  local edge = pose.position + vec(0, -math.abs(top * pose.scale.y)):rotated(pose.angle)
  local at = edge + vec(0, -TURN_REACH * subject.pixel):rotated(pose.angle)
  if top < 0 and store.components[subject.object.slot].shape then
    at = at + vec(0, -6 * subject.pixel):rotated(pose.angle)
  end
  table.insert(subject.grips, 1, {
    label = "Turn",
    does = "turning " .. subject.name,
    at = at,
    tied_to = edge,
    is_round = true,
    drag = function(drag)
      local arm = drag.free - pose.position
      local turned = { position = vec.zero, angle = math.atan2(arm.x, -arm.y), scale = pose.scale }
      local degrees = math.deg(spaces.within(subject.outer, turned).angle)
      degrees = grid.round((degrees + 180) % 360 - 180, drag.snaps and TURN_STEP or 1)
      return tweaks.set(subject.object, nil, "angle", math.rad(degrees))
    end,
  })
end

---The two ends of a joint: of any component with an `anchor` and an `other_anchor`.
---@param subject retrace.Subject
---@param name string
---@param held table its values
local function add_anchors(subject, name, held)
  local other = pose_of(store.is_object(held.other) and held.other or nil)
  local near = spaces.to_world(subject.pose, held.anchor)
  local far = (held.other_anchor or held.tied_to)
      and spaces.to_world(other, held.other_anchor or held.tied_to)
    or near
  local function add(key, pose, at, shown)
    table.insert(subject.grips, {
      label = name .. " " .. key,
      does = ("%s.%s.%s"):format(subject.name, name, key),
      tooltip = name .. "." .. key,
      at = at,
      shown = shown,
      tied_to = near,
      color = theme.timeless,
      is_round = key == "anchor",
      drag = function(drag)
        return tweaks.set(subject.object, name, key, tidy(spaces.to_local(pose, drag.to)))
      end,
    })
  end
  local step = 11 * subject.pixel
  add("other_anchor", other, far, far:distance(near) < step and near + vec(step, 0) or far)
  add("anchor", subject.pose, near, near)
end

---@param object retrace.Object
---@param pixel number
---@return retrace.Grip[] grips later ones are on top
function grips.of(object, pixel)
  local subject = { object = object, name = object.name or "an object", pixel = pixel, grips = {} }
  subject.pose, subject.outer = pose_of(object), pose_of(object.parent)
  subject.own = { position = object.position, angle = object.angle, scale = object.scale }
  add_turning(subject, add_sizing(subject))
  for _, component in ipairs(store.components[object.slot]) do
    local definition, held = components.definition_of(component), components.values(component)
    local declared = definition.schema.properties
    if declared.anchor and declared.other_anchor and vec.is(held.anchor) then
      add_anchors(subject, definition.name, held)
    end
  end
  return subject.grips
end

return grips
