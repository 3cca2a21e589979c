-- What a frame holds, in order: the background, the world, the interface, the screen's shader,
-- and what tools lay over it all.
local callbacks = require("retrace.core.objects.callbacks")
local camera = require("retrace.features.display.camera")
local canvas = require("retrace.features.display.canvas")
local clock = require("retrace.core.sim.clock")
local dispatch = require("retrace.core.objects.dispatch")
local log = require("retrace.base.log")
local native = require("retrace.base.native")
local painters = require("retrace.features.display.painters")
local phase = require("retrace.core.sim.phase")
local settings = require("retrace.scene.settings")
local shaders = require("retrace.features.display.shaders")
local store = require("retrace.core.store")

local C, walk = native.C, canvas.walk

---What the rest of the runtime paints into a frame, from the bottom up. Each may be left out.
---@class retrace.Overlays
---@field world? function over the objects, in the world's space
---@field interface? function over `draw_ui`, in the view's space and under the screen's shader
---@field view? function over that shader
---@field window? function over everything, in the window's points

local frame = {}

local ALL_LOOKS = -1
local background = native.new("Color")

---@param slot integer
local function draw_looks(slot)
  if bit.band(canvas.kinds[slot], C.LOOK_SHADED) == 0 then
    C.scene_draw_object(canvas.renderer, walk, slot, ALL_LOOKS)
    return
  end
  local sprite, first = store.components[slot].sprite, bit.bor(C.LOOK_SHAPE, C.LOOK_SPRITE)
  C.canvas_set_shader(canvas.renderer, shaders.prepare(sprite.shader, sprite.uniforms))
  C.scene_draw_object(canvas.renderer, walk, slot, first)
  C.canvas_set_shader(canvas.renderer, nil)
  C.scene_draw_object(canvas.renderer, walk, slot, bit.bnot(first))
end

---Draws an object at which C's walk has stopped.
---@param slot integer
local function draw_object(slot)
  if bit.band(canvas.kinds[slot], C.LOOK_PAINTED) ~= 0 then
    canvas.isolated(painters.paint, slot)
  end
  draw_looks(slot)
  for _, instance in ipairs(store.components[slot]) do
    if callbacks.method(instance, "draw") and instance.enabled then
      canvas.isolated(callbacks.call, instance, "draw")
    end
  end
end

---@param overlay? function
local function draw_world(overlay)
  camera.enter_world(canvas.renderer)
  C.scene_begin(walk)
  local slot = C.scene_continue(canvas.renderer, walk)
  while slot ~= 0 do
    draw_object(slot)
    slot = C.scene_continue(canvas.renderer, walk)
  end
  if overlay then
    overlay()
  end
end

---@param instance retrace.Behaviour
local function draw_interface(instance)
  canvas.isolated(callbacks.call, instance, "draw_ui")
end

---Fits the view's coordinates to an area of the target's pixels.
---@param x integer
---@param y integer
---@param box any a `Letterbox`
local function enter_view(x, y, box)
  local width, height = camera.view_size()
  C.canvas_reset(canvas.renderer)
  C.canvas_clip(canvas.renderer, x, y, box.width, box.height)
  C.canvas_transform(canvas.renderer, x, y, 0, box.width / width, box.height / height)
  C.canvas_mark_view(canvas.renderer)
end

---@param overlay? function
local function draw_overlay(overlay)
  if overlay then
    canvas.isolated(overlay)
  end
end

---@param overlays retrace.Overlays
local function draw_game(overlays)
  canvas.set_color(background, settings.current.view.background)
  C.canvas_clear(canvas.renderer, background)
  canvas.isolated(draw_world, overlays.world)
  dispatch.each_shown("draw_ui", draw_interface)
  draw_overlay(overlays.interface)
end

---Starts a layer for the screen's shader, if there is one that works.
---@param box any
---@return string? shader its name
local function begin_shading(box)
  local name = camera.values.shader or settings.current.view.shader
  if not (name and shaders.prepare(name, camera.values.uniforms)) then
    return nil
  elseif not C.renderer_begin_layer(canvas.renderer, box.width, box.height, native.error) then
    log.warn(("%s is left out: %s"):format(name, native.error_message()))
    return nil
  end
  return name
end

---@param box any
---@param overlays retrace.Overlays
local function paint(box, overlays)
  local shader = begin_shading(box)
  enter_view(shader and 0 or box.x, shader and 0 or box.y, box)
  draw_game(overlays)
  if shader then
    -- Prepared again, since a sprite may have used the same shader with other uniforms.
    local program = shaders.prepare(shader, camera.values.uniforms)
    C.renderer_end_layer(canvas.renderer, program, box.x, box.y)
    enter_view(box.x, box.y, box)
  end
  draw_overlay(overlays.view)
  if overlays.window then
    C.canvas_reset(canvas.renderer)
    C.canvas_transform(canvas.renderer, 0, 0, 0, box.density, box.density)
    canvas.isolated(overlays.window)
  end
end

---Paints and finishes a frame that the renderer has begun.
---@param renderer any
---@param box any the `Letterbox` that says where the view goes
---@param alpha number 0 for the start of the last tick, and 1 for its end
---@param overlays retrace.Overlays
function frame.paint(renderer, box, alpha, overlays)
  local view = settings.current.view
  walk.alpha, walk.y_sort, walk.clock = alpha, view.y_sort, clock.time()
  C.canvas_set_smooth(renderer, view.filter ~= "nearest")
  canvas.begin(renderer)
  local ok, problem = pcall(phase.painting, paint, box, overlays)
  canvas.renderer, walk.alpha = nil, 1
  C.renderer_finish(renderer)
  if not ok then
    error(problem, 0)
  end
end

return frame
