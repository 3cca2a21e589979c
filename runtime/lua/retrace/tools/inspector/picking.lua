-- Selecting and dragging objects in the view.
local bounds = require("retrace.features.display.bounds")
local clicks = require("retrace.features.input.clicks")
local lens = require("retrace.tools.inspector.lens")
local native = require("retrace.base.native")
local origins = require("retrace.core.objects.origins")
local pose = require("retrace.core.pose")
local state = require("retrace.tools.inspector.state")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")
local travel = require("retrace.tools.inspector.travel")
local values = require("retrace.tools.editing.values")
local vec = require("retrace.base.vec")

local C = native.C

local picking = {}

local DRAG_THRESHOLD, ORIGIN_REACH, LARGEST_PICTURE = 4, 10, 2048

---@type {object: retrace.Object?, next: retrace.Object?, from: retrace.Vec, move: function?, offset: retrace.Vec?}?
local grip

---A vector of the world, in the space that the slot's object gives its children.
local function into(slot, vector)
  return pose.offset_to_local(pose.of(slot), vector)
end

-- Measuring is slow, so objects that cannot reach the point are left out first.
local function may_reach(slot, point)
  local at, size = store.world.position[slot], store.world.scale[slot]
  local text = store.components[slot].text --[[@as any]]
  local extent = LARGEST_PICTURE
  if text and not store.components[slot].sprite then
    extent = (#tostring(text.text) + 1) * text.size
  end
  local reach = extent * (math.abs(size.x) + math.abs(size.y)) + math.abs(at.z)
  return store.families[slot].parent ~= 0
    or math.abs(point.x - at.x) + math.abs(point.y - at.y) <= reach
end

local function is_hit_without_shape(object, point, reach)
  local origin = object.world_position
  local offset = vec(point.x - origin.x, point.y - origin.y + origin.z)
  local box = bounds.box(object)
  if not box then
    return offset:length() <= reach
  end
  local at = into(object.slot, offset) - vec(box.x, box.y)
  return at.x >= 0 and at.y >= 0 and at.x <= box.width and at.y <= box.height
end

local function is_drawn(object)
  local owned = store.components[object.slot] --[[@as table<string, any>]]
  return store.has(object.slot, C.OBJECT_SHOWN)
    and (#owned > 1 or not owned.shape or owned.shape.visible)
end

---What is at a point in the world, with what is drawn on top first.
---@param point retrace.Vec
---@param reach number how near the point must be to an object that has no outline
---@return retrace.Object[]
function picking.objects_at(point, reach)
  local found = clicks.objects_at(point)
  for _, object in ipairs(store.all()) do
    local has_own_outline = store.world.shapes[object.slot].kind == C.SHAPE_NONE
      or store.components[object.slot].sprite
    if
      has_own_outline
      and store.has(object.slot, C.OBJECT_IN_PLAY)
      and may_reach(object.slot, point)
      and is_hit_without_shape(object, point, reach)
      and not object:contains(point)
    then
      found[#found + 1] = object
    end
  end
  table.sort(found, function(a, b)
    if is_drawn(a) ~= is_drawn(b) then
      return is_drawn(a)
    end
    return a.layer > b.layer or (a.layer == b.layer and a.spawn_number > b.spawn_number)
  end)
  return found
end

-- A press keeps the selection if it is there, so that it can be dragged from under other things.
-- A click on it that does not drag goes on to the next one down.
local function press(point, reach)
  local found = picking.objects_at(point, reach)
  local at = tables.index_of(found, state.selected())
  grip = { object = found[at or 1], next = at and found[at % #found + 1], from = point }
  state.act(state.select, grip.object) -- after a field that is being left has been applied
end

local function drag(held, point, snaps)
  if origins.is_part(held.object.slot) then
    return -- a map's wall would leave its tiles behind, and no file could say so
  end
  local parent = held.object.parent
  local offset = into(parent and parent.slot or 0, point - held.from)
  local grid = snaps and 16 or 1
  offset = vec(math.floor(offset.x / grid + 0.5) * grid, math.floor(offset.y / grid + 0.5) * grid)
  held.move, held.next = held.move or values.begin_drag(held.object), nil
  if offset ~= held.offset then
    held.offset = offset
    state.act(held.move, offset)
  end
end

---@param ui Ui
---@param viewport retrace.Viewport
function picking.run(ui, viewport)
  local item, pointer, pixel =
    ui:control("View", viewport.box, {}), viewport.pointer, viewport.pixel
  lens.run(ui, item, pointer)
  local point = lens.to_world(pointer)
  if item.pressed then
    press(point, ORIGIN_REACH * pixel)
  end
  if not (item.held and grip and grip.object and store.is_alive(grip.object)) then
    grip = nil
    return
  end
  if grip.move or travel(ui) >= DRAG_THRESHOLD then
    drag(grip, point, ui.input:holds("ctrl"))
  elseif item.clicked and grip.next then
    state.select(grip.next)
  end
end

---@return boolean
function picking.is_dragging()
  return grip ~= nil
end

return picking
