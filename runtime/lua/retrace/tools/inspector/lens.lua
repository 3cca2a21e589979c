-- The inspector's own view of the world: the wheel zooms, and the right or middle button pans. The
-- game's camera is simulation state, and is left alone.
local camera = require("retrace.features.display.camera")
local effects = require("retrace.core.sim.effects")
local hooks = require("retrace.base.hooks")
local numbers = require("retrace.base.numbers")
local state = require("retrace.tools.inspector.state")
local vec = require("retrace.base.vec")

local lens = {}

local ZOOM_PER_NOTCH, LEAST_ZOOM, MOST_ZOOM = 1.2, 0.02, 50

---The point of the world that is held while panning.
---@type retrace.Vec?
local held

---@return number
function lens.zoom()
  return camera.lens and camera.lens.zoom or camera.values.zoom
end

---@param pointer retrace.Vec in the view
---@return retrace.Vec
local function from_centre(pointer)
  return pointer - vec(camera.view_size()) / 2
end

---@param pointer retrace.Vec in the view
---@return retrace.Vec
function lens.to_world(pointer)
  local own = camera.lens
  if not own then
    return camera.to_world(pointer)
  end
  return vec(own.x, own.y) + from_centre(pointer) / own.zoom
end

---@param point retrace.Vec in the world
---@return retrace.Vec
function lens.to_view(point)
  local own = camera.lens
  if not own then
    return camera.main:to_view(point)
  end
  return vec(point.x - own.x, point.y - own.y) * own.zoom + vec(camera.view_size()) / 2
end

---Puts a point of the world at a place in the view.
local function look(point, pointer, zoom)
  local centre = point - from_centre(pointer) / zoom
  camera.lens = { x = centre.x, y = centre.y, zoom = zoom }
end

function lens.reset()
  camera.lens = nil
end

---@param object retrace.Object
function lens.centre_on(object)
  local at = object.world_position
  camera.lens = { x = at.x, y = at.y - at.z, zoom = lens.zoom() }
end

---@param ui Ui
---@param view UiItem
---@param pointer retrace.Vec in the view
function lens.run(ui, view, pointer)
  local input = ui.input
  if view.hovered and input:take_any({ "mouse_right", "mouse_middle" }) then
    held = lens.to_world(pointer)
  elseif held and input.moved then
    look(held, pointer, lens.zoom())
  end
  if not (input:down("mouse_right") or input:down("mouse_middle")) then
    held = nil
  end
  if view.hovered and input.wheel ~= 0 then
    local zoom = numbers.clamp(lens.zoom() / ZOOM_PER_NOTCH ^ input.wheel, LEAST_ZOOM, MOST_ZOOM)
    look(lens.to_world(pointer), pointer, zoom)
  end
  local options =
    { x = view.x + view.width - 134, y = view.y + view.height - 32, width = 126, icon = "undo" }
  options.tooltip = "See through the game's camera again"
  if camera.lens and not state.is_editing and ui:button("Game camera", options) then
    lens.reset()
  end
end

---To play with the mouse, the picture must be the game's own.
function lens.yield_to_play()
  if not (state.is_open and state.picks) then
    lens.reset()
  end
end

hooks.on("scene_starting", function()
  if not (effects.is_retracing or state.is_editing) then
    lens.reset()
  end
end)

return lens
