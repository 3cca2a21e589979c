-- Gives a click to the topmost shape that wants it.
local callbacks = require("retrace.core.objects.callbacks")
local camera = require("retrace.features.display.camera")
local canvas = require("retrace.features.display.canvas")
local clock = require("retrace.core.sim.clock")
local input = require("retrace.core.input")
local native = require("retrace.base.native")
local settings = require("retrace.scene.settings")
local store = require("retrace.core.store")

native.include("world/picking.h")
local C = native.C

local clicks = {}

---@type any the `Picking *`
local picking

---@param world any the `World *`
function clicks.open(world)
  picking = C.picking_create(world)
end

-- Reaching a part of a C struct allocates, unless the code happens to be compiled.
local buttons = input.state.tick.buttons

---@param a retrace.Object
---@param b retrace.Object
---@param point retrace.Vec at which both are seen
---@return boolean
local function is_above(a, b, point)
  if a.layer ~= b.layer then
    return a.layer > b.layer
  end
  if store.world.has_heights then
    local a_z = C.height_seen_at(store.world, a.slot, point.x, point.y)
    local b_z = C.height_seen_at(store.world, b.slot, point.x, point.y)
    if a_z ~= b_z then
      return a_z > b_z
    end
  end
  local a_foot, b_foot =
    C.order_foot(canvas.looks, a.slot, 1), C.order_foot(canvas.looks, b.slot, 1)
  if settings.current.view.y_sort and a_foot ~= b_foot then
    return a_foot > b_foot
  end
  return a.spawn_number > b.spawn_number
end

---The objects in play whose shapes are at a point in the world, topmost first.
---@param point retrace.Vec
---@return retrace.Object[]
function clicks.objects_at(point)
  local objects = store.objects_of(C.picking_at(picking, point.x, point.y))
  table.sort(objects, function(a, b)
    return is_above(a, b, point)
  end)
  return objects
end

---@param object retrace.Object
---@param point retrace.Vec
---@return boolean is_consumed
local function offer(object, point)
  local is_consumed = false
  for _, instance in ipairs(callbacks.listeners(object, "on_click")) do
    if store.is_alive(object) then
      local _, result = callbacks.call(instance, "on_click", point)
      is_consumed = is_consumed or result ~= false
    end
  end
  return is_consumed
end

function clicks.run()
  local button = input.codes.mouse_left
  if bit.band(buttons[button], C.BUTTON_PRESSED) == 0 then
    return
  end
  local point = camera.to_world(input.view_pointer())
  for _, object in ipairs(clicks.objects_at(point)) do
    if clock.runs(object.slot) and offer(object, point) then
      input.consume_press(button)
      return
    end
  end
end

return clicks
