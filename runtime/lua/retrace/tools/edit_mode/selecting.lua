-- Selecting and moving objects in the edit mode's view: by a click, by a box, and several at once.
local actions = require("retrace.tools.inspector.actions")
local bounds = require("retrace.features.display.bounds")
local document = require("retrace.scene.document")
local grid = require("retrace.tools.edit_mode.grid")
local handles = require("retrace.tools.edit_mode.handles")
local lens = require("retrace.tools.inspector.lens")
local outline = require("retrace.scene.outline")
local picking = require("retrace.tools.inspector.picking")
local pose = require("retrace.core.pose")
local poses = require("retrace.tools.editing.poses")
local state = require("retrace.tools.inspector.state")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")
local travel = require("retrace.tools.inspector.travel")
local undo = require("retrace.tools.editing.undo")
local values = require("retrace.tools.editing.values")
local vec = require("retrace.base.vec")

local selecting = {}

local DRAG_THRESHOLD, ORIGIN_REACH = 4, 10
local CORNERS = { vec(0, 0), vec(1, 0), vec(0, 1), vec(1, 1) }

---@class retrace.Press
---@field from retrace.Vec in the world
---@field found retrace.Object[] what is there, topmost first
---@field adds boolean whether Shift was held
---@field object? retrace.Object the one that is held; with none, a drag makes a box
---@field was_selected? boolean
---@field has_moved? boolean
---@field move? fun(offset: retrace.Vec)
---@field corner? retrace.Vec the point of the held object that snaps

---@type retrace.Press?
local press

---The point of the world under the pointer, if that is in the view.
---@param ui Ui
---@param viewport retrace.Viewport
---@return retrace.Vec?
function selecting.pointed_at(ui, viewport)
  return ui:points_at(viewport.box) and lens.to_world(viewport.pointer) or nil
end

---The box round an object in the world; just its origin if it has no outline.
---@param object retrace.Object
---@return retrace.Vec top_left
---@return retrace.Vec bottom_right
local function extent_of(object)
  local points, at, box = bounds.shape(object.slot, 1), object.world_position, bounds.box(object)
  if box and not points[1] then
    local space, lift = pose.of(object.slot), at.z
    points = {}
    for _, corner in ipairs(CORNERS) do
      local own = vec(box.x + corner.x * box.width, box.y + corner.y * box.height)
      local point = pose.to_world(space, own)
      tables.append(points, { point.x, point.y - lift })
    end
  end
  local low = points[1] and vec(points[1], points[2]) or vec(at.x, at.y - at.z)
  local high = low
  for index = 3, #points, 2 do
    low = vec(math.min(low.x, points[index]), math.min(low.y, points[index + 1]))
    high = vec(math.max(high.x, points[index]), math.max(high.y, points[index + 1]))
  end
  return low, high
end

---A click on a prefab's part, or on a map's wall, means the whole, unless the part is selected.
---@param object retrace.Object
---@return retrace.Object
local function whole_of(object)
  local entry = store.entries[object.slot]
  local is_own = entry and entry.is_in_scene and not outline.is_part(entry)
  if is_own or not object.parent or tables.index_of(state.selection(), object) then
    return object
  end
  return whole_of(object.parent)
end

---@param point retrace.Vec
---@param reach number
---@return retrace.Object[]
local function objects_at(point, reach)
  local found = {}
  for _, object in ipairs(picking.objects_at(point, reach)) do
    local whole = whole_of(object)
    if not tables.index_of(found, whole) then
      table.insert(found, whole)
    end
  end
  return found
end

---The objects that the scene itself lists.
---@return retrace.Object[]
local function listed_objects()
  local objects = {}
  document.each_entry(assert(document.current), function(entry)
    objects[#objects + 1] = not outline.is_part(entry) and document.living(entry) or nil
  end)
  return objects
end

function selecting.all()
  state.select_all(listed_objects())
end

---@param from retrace.Vec
---@param to retrace.Vec
---@param adds boolean
local function select_within(from, to, adds)
  local objects, is_selected = adds and state.selection() or {}, {}
  for _, object in ipairs(objects) do
    is_selected[object.slot] = true
  end
  local left, right = math.min(from.x, to.x), math.max(from.x, to.x)
  local top, bottom = math.min(from.y, to.y), math.max(from.y, to.y)
  for _, object in ipairs(listed_objects()) do
    local low, high = extent_of(object)
    local is_inside = low.x >= left and low.y >= top and high.x <= right and high.y <= bottom
    if is_inside and not is_selected[object.slot] then
      table.insert(objects, object)
    end
  end
  state.select_all(objects)
end

---A function that puts the selection at an offset in the world from where it is now.
---@return fun(offset: retrace.Vec)
local function begin_moving()
  local objects, movers = state.selected_roots(), {}
  for at, object in ipairs(objects) do
    movers[at] = values.begin_drag(object)
  end
  local label = actions.label_for("moving", objects)
  return function(offset)
    undo.group(label, function()
      for at, object in ipairs(objects) do
        local outer = pose.of(object.parent and object.parent.slot or 0)
        movers[at](poses.tidy_vec(pose.offset_to_local(outer, offset)))
      end
    end)
  end
end

---@param offset retrace.Vec
function selecting.nudge(offset)
  if state.selected() then
    begin_moving()(offset)
  end
end

---Upright things snap by their bottom left, so that they stand on each other; others by their origin.
---@param object retrace.Object
---@return retrace.Vec
local function snapping_point(object)
  local shape, at = store.components[object.slot].shape, object.world_position
  if object.world_angle ~= 0 or (shape and shape.radius) or store.components[object.slot].text then
    return vec(at.x, at.y - at.z)
  end
  local low, high = extent_of(object)
  return vec(low.x, high.y)
end

---@param held retrace.Press
---@param offset retrace.Vec
---@param snaps boolean
---@param keeps_axis boolean
local function drag(held, offset, snaps, keeps_axis)
  if not (store.is_alive(held.object) and state.selected()) then
    return
  end
  held.move, held.corner = held.move or begin_moving(), held.corner or snapping_point(held.object)
  local snapped = snaps and grid.snap(held.corner + offset, true) - held.corner
    or grid.snap(offset, false)
  if keeps_axis then
    snapped = math.abs(offset.x) > math.abs(offset.y) and vec(snapped.x, 0) or vec(0, snapped.y)
  end
  held.move(snapped)
end

-- A press keeps the selection if it is on it, so that it can be dragged from under other things.
---@param ui Ui
---@param point retrace.Vec
---@param reach number
local function begin_press(ui, point, reach)
  press = { from = point, found = objects_at(point, reach), adds = ui.input:holds("shift") }
  if press.adds then
    return
  end
  local selection = state.selection()
  for _, object in ipairs(press.found) do
    if not press.object and tables.index_of(selection, object) then
      press.object, press.was_selected = object, true
    end
  end
  if not press.object then
    press.object = press.found[1]
    state.act(state.select, press.object) -- after a field that is being left has been applied
  end
end

-- A click on the one selected object goes on to the next one down.
---@param held retrace.Press
local function click(held)
  if held.adds and held.found[1] then
    state.toggle(held.found[1])
  elseif held.was_selected then
    local at = tables.index_of(held.found, held.object)
    state.select(state.selection()[2] and held.object or held.found[at % #held.found + 1])
  end
end

---@param ui Ui
---@param from retrace.Vec on the screen
local function paint_box(ui, from)
  local x, y = ui.input.x, ui.input.y
  local box = { x = math.min(x, from.x), y = math.min(y, from.y) }
  box.width, box.height = math.abs(x - from.x), math.abs(y - from.y)
  ui:paint_box(box, { fill = ui.theme.selected, outline = ui.theme.accent, radius = 0 })
end

---@param ui Ui
---@param viewport retrace.Viewport
---@param held retrace.Press
local function follow(ui, viewport, held)
  local point, input = lens.to_world(viewport.pointer), ui.input
  held.has_moved = held.has_moved or travel(ui) >= DRAG_THRESHOLD
  if held.has_moved and held.object then
    if input.moved then
      state.act(drag, held, point - held.from, grid.applies(ui), input:holds("shift"))
    end
  elseif held.has_moved and input:down("mouse_left") then
    paint_box(ui, viewport.to_screen(held.from))
  elseif held.has_moved then
    state.act(select_within, held.from, point, held.adds)
  elseif not input:down("mouse_left") then
    state.act(click, held)
  end
end

---@param ui Ui
---@param viewport retrace.Viewport
function selecting.run(ui, viewport)
  ui:within({ clip = viewport.box }, function()
    local item = ui:control("View", viewport.box, {})
    handles.run(ui, viewport)
    lens.run(ui, item, viewport.pointer)
    if item.pressed then
      begin_press(ui, lens.to_world(viewport.pointer), ORIGIN_REACH * viewport.pixel)
    end
    press = item.held and press or nil
    if press then
      follow(ui, viewport, press)
    end
  end)
end

return selecting
