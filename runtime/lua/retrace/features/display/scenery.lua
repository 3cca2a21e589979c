-- Draws the world, once through each camera.
local callbacks = require("retrace.core.objects.callbacks")
local camera = require("retrace.features.display.camera")
local canvas = require("retrace.features.display.canvas")
local color = require("retrace.base.color")
local log = require("retrace.base.log")
local native = require("retrace.base.native")
local painters = require("retrace.features.display.painters")
local settings = require("retrace.scene.settings")
local shaders = require("retrace.features.display.shaders")
local store = require("retrace.core.store")

native.include("render/shapes.h")
native.include("visual/shadows.h")
local C, walk = native.C, canvas.walk

local scenery = {}

local ALL_LOOKS = -1
local fill = native.new("Paint")

---Whether pictures keep their pixels, and objects stand on whole ones.
---@return boolean
function scenery.is_pixel_art()
  local view = settings.current.view
  return view.filter == "nearest" or view.low_resolution
end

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

---@param rig retrace.Rig
local function draw_objects(rig)
  local renderer = canvas.renderer
  camera.drawing = rig
  rig:enter_world(renderer)
  rig:aim_walk(renderer, scenery.is_pixel_art())
  C.scene_begin(renderer, walk)
  local slot = C.scene_continue(renderer, walk)
  while slot ~= 0 do
    draw_object(slot)
    slot = C.scene_continue(renderer, walk)
  end
  scenery.stop()
  if store.world.has_heights and C.shadows_were_left_out(canvas.looks.shadows) then
    log.warn(
      "a frame has more shadows than there is room for, so some are left out; pile up fewer "
        .. "objects with a height or a z, or give them fewer corners"
    )
  end
end

---Ends a camera's walk, which an error may have cut short.
function scenery.stop()
  C.scene_end(walk)
  camera.drawing = camera.main
end

local function draw_main()
  if not camera.lens then
    C.canvas_clip(canvas.renderer, camera.main:area())
  end
  draw_objects(camera.main)
end

---@param rig retrace.Rig
local function draw_background(rig)
  local x, y, width, height = rig:area()
  canvas.set_color(fill.color, rig.values.background or settings.current.view.background)
  if fill.color.a == 1 then
    C.canvas_clear(canvas.renderer, fill.color)
  elseif fill.color.a > 0 then
    C.shapes_box(canvas.renderer, x + width / 2, y + height / 2, width, height, 0, fill)
  end
end

---@param rig retrace.Rig
---@param problem string
local function warn_left_out(rig, problem)
  log.warn(("the camera of %s is left out: %s"):format(store.label(rig.owner), problem))
end

---Draws a component's picture in its area.
---@param rig retrace.Rig
local function draw_other(rig)
  local renderer, values = canvas.renderer, rig.values
  local function paint()
    draw_background(rig)
    draw_objects(rig)
  end
  C.canvas_clip(renderer, rig:area())
  if not values.shader and values.opacity == 1 then
    paint()
    return
  end
  local problem = canvas.paint_layer(paint)
  if problem then
    warn_left_out(rig, problem)
    return
  end
  canvas.set_color(fill.color, color.new(1, 1, 1, values.opacity))
  C.canvas_tint(renderer, fill.color)
  C.canvas_set_shader(renderer, values.shader and shaders.prepare(values.shader, values.uniforms))
  C.layer_draw(renderer)
end

---@param rig retrace.Rig
local function draw_into_canvas(rig)
  local renderer, target, x, y = canvas.renderer, rig:make_canvas(), rig:area()
  if not C.target_enter(renderer, target.texture, native.error) then
    warn_left_out(rig, native.error_message())
    return
  end
  target.is_blank = false
  canvas.set_color(fill.color, color.new(0, 0, 0, 0))
  C.canvas_clear(renderer, fill.color)
  C.canvas_transform(renderer, -x, -y, 0, 1, 1)
  draw_other(rig)
end

---Draws the background and every camera, with the canvas in the view's space.
function scenery.draw()
  local others = camera.others()
  for _, rig in ipairs(others) do
    if rig.values.canvas then -- first, so that the rest can show it
      canvas.isolated(draw_into_canvas, rig)
    end
  end
  canvas.set_color(fill.color, settings.current.view.background)
  C.canvas_clear(canvas.renderer, fill.color)
  if camera.values.enabled ~= false or camera.lens then
    canvas.isolated(draw_main)
  end
  for _, rig in ipairs(others) do
    if not (rig.values.canvas or camera.lens) then
      canvas.isolated(draw_other, rig)
    end
  end
end

---Paints in the world's space through each camera that is in the view, for tools.
---@param overlay function
function scenery.overlay(overlay)
  local function paint(rig)
    if not camera.lens then
      C.canvas_clip(canvas.renderer, rig:area())
    end
    rig:enter_world(canvas.renderer)
    overlay()
  end
  if camera.values.enabled ~= false or camera.lens then
    canvas.isolated(paint, camera.main)
  end
  for _, rig in ipairs(camera.lens and {} or camera.others()) do
    if rig.values.pointer and not rig.values.canvas then
      canvas.isolated(paint, rig)
    end
  end
end

return scenery
