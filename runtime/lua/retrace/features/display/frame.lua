-- What a frame holds, in order: the world, the interface, and what tools lay over them. The view's
-- settings say which of the first two go through its shader, and which are drawn at low resolution.
local callbacks = require("retrace.core.objects.callbacks")
local camera = require("retrace.features.display.camera")
local canvas = require("retrace.features.display.canvas")
local canvases = require("retrace.features.display.canvases")
local clock = require("retrace.core.sim.clock")
local dispatch = require("retrace.core.objects.dispatch")
local faults = require("retrace.base.faults")
local fonts = require("retrace.features.display.fonts")
local guard = require("retrace.base.guard")
local log = require("retrace.base.log")
local native = require("retrace.base.native")
local phase = require("retrace.core.sim.phase")
local pictures = require("retrace.features.display.pictures")
local raise = require("retrace.base.raise")
local scenery = require("retrace.features.display.scenery")
local settings = require("retrace.scene.settings")
local shaders = require("retrace.features.display.shaders")

local C, walk = native.C, canvas.walk

---What the rest of the runtime paints into a frame, from the bottom up. Each may be left out.
---@class retrace.Overlays
---@field interface? function over `draw_ui`, in the view's space, as a part of the game's picture
---@field world? function over the game's picture, in the world's space
---@field view? function over that, in the view's space
---@field window? function over everything, in the window's points
---@field area? fun(): UiBox? a part of the window, in points, for the plain world to fill instead

local frame = {}

local TRANSPARENT = native.new("Color")

---What is to be painted over the interface in this frame.
---@type function[]
local on_top = {}
local is_on_top = false

---@param paint function
function frame.put_on_top(paint)
  if is_on_top then
    raise("on_top: this is being painted on top already; call the function itself")
  end
  on_top[#on_top + 1] = paint
end

---@param overlay? function
local function draw_overlay(overlay)
  if overlay then
    canvas.isolated(overlay)
  end
end

---@param instance retrace.Behaviour
local function call_draw_ui(instance)
  canvas.isolated(callbacks.call, instance, "draw_ui")
end

---@param paint function a script's
local function call_on_top(paint)
  if faults.stuck[paint] then
    return
  end
  local ok, fault = guard.try(0, paint)
  if not ok then
    faults.report(fault)
  end
end

---@param widgets? function
local function draw_interface(widgets)
  dispatch.each_shown("draw_ui", call_draw_ui)
  draw_overlay(widgets)
  is_on_top = true
  for _, paint in ipairs(on_top) do
    canvas.isolated(call_on_top, paint)
  end
end

---@param first function
---@param second function
---@return function paint
local function both(first, second)
  return function()
    first()
    second()
  end
end

---The same painting, through the view's shader if there is one that works.
---@param paint function
---@return function
local function shaded(paint)
  local name = camera.values.shader or settings.current.view.shader
  if not (name and shaders.prepare(name, camera.values.uniforms)) then
    return paint
  end
  return function()
    local problem = canvas.paint_layer(paint)
    if problem then
      log.warn(("%s is left out: %s"):format(name, problem))
      paint()
      return
    end
    -- Prepared again, since a sprite may have used the same shader with other uniforms.
    C.canvas_set_shader(canvas.renderer, shaders.prepare(name, camera.values.uniforms))
    C.layer_draw(canvas.renderer)
    C.canvas_set_shader(canvas.renderer, nil)
  end
end

---The same painting, in the view's own pixels if it asks for that.
---@param paint function
---@return function
local function coarse(paint)
  if not settings.current.view.low_resolution then
    return paint
  end
  return function()
    local problem = canvas.paint_layer(paint, camera.view_size())
    if problem then
      log.warn("low_resolution is left out: " .. problem)
      paint()
      return
    end
    C.layer_draw(canvas.renderer)
  end
end

---@param interface function
---@return function paint the game's whole picture
local function arrange(interface)
  local view, world = settings.current.view, scenery.draw
  if view.sharp_interface and view.shade_interface then
    return shaded(both(coarse(world), interface))
  elseif view.sharp_interface then
    return both(coarse(shaded(world)), interface)
  elseif view.shade_interface then
    return coarse(shaded(both(world, interface)))
  end
  return coarse(both(shaded(world), interface))
end

---@param box any a `Letterbox`
---@param overlays retrace.Overlays
local function paint_view(box, overlays)
  local renderer, width, height = canvas.renderer, camera.view_size()
  C.canvas_clip(renderer, box.x, box.y, box.width, box.height)
  C.canvas_transform(renderer, box.x, box.y, 0, box.width / width, box.height / height)
  C.canvas_mark_view(renderer)
  if settings.current.view.background[4] < 1 then
    C.canvas_clear(renderer, TRANSPARENT)
  end
  arrange(function()
    draw_interface(overlays.interface)
  end)()
  if overlays.world then
    scenery.overlay(overlays.world)
  end
  draw_overlay(overlays.view)
end

---The world alone, reaching past the view's edges, as an editor shows it.
---@param box any a `Letterbox`
---@param overlays retrace.Overlays
local function paint_area(box, overlays)
  local renderer, width, height = canvas.renderer, camera.view_size()
  local area, density = assert(overlays.area()), box.density
  C.canvas_clip(
    renderer,
    area.x * density,
    area.y * density,
    area.width * density,
    area.height * density
  )
  C.canvas_transform(renderer, box.x, box.y, 0, box.width / width, box.height / height)
  C.canvas_mark_view(renderer)
  scenery.draw()
  scenery.overlay(overlays.world)
  draw_overlay(overlays.view)
end

---@param box any
---@param overlays retrace.Overlays
local function paint(box, overlays)
  canvas.isolated(overlays.area and overlays.area() and paint_area or paint_view, box, overlays)
  if overlays.window then
    C.canvas_transform(canvas.renderer, 0, 0, 0, box.density, box.density)
    canvas.isolated(overlays.window)
  end
end

---@param renderer any
local function report_reduced(renderer)
  local texture = C.renderer_take_reduced(renderer)
  while texture ~= nil do
    local picture = pictures.of_texture(texture)
    local message = "%s is over this graphics driver's limit of %d pixels a side, so it is drawn "
      .. "with less detail; cut it into smaller pictures"
    log.warn(
      message:format(picture and picture.file or "a picture", C.renderer_texture_limit(renderer))
    )
    texture = C.renderer_take_reduced(renderer)
  end
end

---Paints and finishes a frame that the renderer has begun.
---@param renderer any
---@param box any the `Letterbox` that says where the view goes
---@param alpha number 0 for the start of the last tick, and 1 for its end
---@param overlays retrace.Overlays
function frame.paint(renderer, box, alpha, overlays)
  walk.alpha, walk.y_sort, walk.clock = alpha, settings.current.view.y_sort, clock.time()
  C.canvas_set_smooth(renderer, not scenery.is_pixel_art())
  canvas.begin(renderer)
  local ok, problem = pcall(phase.painting, paint, box, overlays)
  scenery.stop()
  canvas.renderer, walk.alpha = nil, 1
  on_top, is_on_top = {}, false
  C.renderer_finish(renderer)
  report_reduced(renderer)
  canvases.report_unmade()
  fonts.report_missing()
  if not ok then
    error(problem, 0)
  end
end

return frame
