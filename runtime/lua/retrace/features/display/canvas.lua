-- What the parts of the display share: the looks of the world, and the frame being painted.
local clock = require("retrace.core.sim.clock")
local native = require("retrace.base.native")
local raise = require("retrace.base.raise")
local wording = require("retrace.base.wording")

native.include("render/canvas.h")
native.include("render/scene.h")
native.include("render/target.h")
local C = native.C

local canvas = {}

canvas.BLEND_NAMES = { "alpha", "add", "multiply", "screen", "erase" }

---The C `Blend` for each name.
---@type table<string, integer>
canvas.BLENDS = {}
for _, name in ipairs(canvas.BLEND_NAMES) do
  canvas.BLENDS[name] = C["BLEND_" .. name:upper()]
end

---The `Looks *` that the components write to.
---@type any
canvas.looks = nil

-- Its most used columns.
---@type any, any
canvas.kinds, canvas.sprites = nil, nil

---The `SceneWalk` of this frame, which also holds its alpha.
canvas.walk = native.new("SceneWalk", { alpha = 1 })

---@param world any the `World *`
function canvas.open(world)
  local looks = C.looks_create(world)
  canvas.looks, canvas.kinds, canvas.sprites = looks, looks.kinds, looks.sprites
  canvas.walk.looks = looks
end

---The `Renderer *`, while a frame is being painted.
---@type any
canvas.renderer = nil

-- The depth of the canvas's stack at which the running callback began.
local floor = 0

-- World time, in ticks, when the last tick began.
local earlier_ticks = 0

---@param renderer any
function canvas.begin(renderer)
  canvas.renderer, floor = renderer, 0
end

---World time as this frame shows it, between two ticks.
---@return number seconds
function canvas.time()
  local ticks = clock.world.ticks
  return (ticks + (earlier_ticks - ticks) * (1 - canvas.walk.alpha)) / clock.RATE
end

---The renderer. Outside a frame it raises.
---@return any
function canvas.require_renderer()
  return canvas.renderer or raise("rt.draw paints only during draw and draw_ui; move this there")
end

---Saves the canvas's state, for `pop`.
---@return any renderer
function canvas.push()
  local renderer = canvas.require_renderer()
  if not C.canvas_push(renderer) then
    raise("too many pushes at once; give each rt.draw.push its rt.draw.pop")
  end
  return renderer
end

function canvas.pop()
  local renderer = canvas.require_renderer()
  local depth = C.canvas_depth(renderer)
  if depth <= floor then
    raise("there is nothing to pop; give each rt.draw.pop its rt.draw.push")
  end
  C.canvas_pop_to(renderer, depth - 1)
end

---Calls `paint`, and then undoes whatever it has left pushed, moved, clipped or tinted.
---@param paint function
---@param first? any
---@param second? any
function canvas.isolated(paint, first, second)
  local renderer, outer_floor = canvas.renderer, floor
  local depth = C.canvas_depth(renderer)
  C.canvas_push(renderer)
  floor = depth + 1
  paint(first, second)
  floor = outer_floor
  C.canvas_pop_to(renderer, depth)
end

---Calls `paint` with a layer as the target. After it, `C.layer_draw` lays that over the clip.
---@param paint function
---@param width? integer of the layer in pixels; by default as many as the clip has
---@param height? integer
---@return string? problem why there can be no layer
function canvas.paint_layer(paint, width, height)
  local renderer = canvas.push()
  if not C.layer_enter(renderer, width or 0, height or 0, native.error) then
    canvas.pop()
    return native.error_message()
  end
  canvas.isolated(paint)
  canvas.pop()
  return nil
end

---Sets the blend mode, if one is named.
---@param name any
---@return integer? outer the mode before, for `restore_blend`
function canvas.set_blend(name)
  if not name then
    return nil
  end
  local blend = canvas.BLENDS[name] or raise(wording.unknown("blend", name, canvas.BLENDS))
  return (C.canvas_set_blend(canvas.require_renderer(), blend))
end

---@param outer integer?
function canvas.restore_blend(outer)
  if outer then
    C.canvas_set_blend(canvas.renderer, outer)
  end
end

local pose = native.new("Pose")

---Where the object is drawn in this frame. The result is valid until the next call.
---@param slot integer
---@return any pose a C `Pose`
function canvas.pose(slot)
  C.scene_pose(canvas.walk, slot, pose)
  return pose
end

---Moves the canvas from the world's space into the object's.
---@param slot integer
function canvas.enter_object(slot)
  C.scene_enter_object(canvas.renderer, canvas.walk, slot)
end

---Copies a colour that has been checked into a C `Color`.
---@param target any
---@param source retrace.Color
function canvas.set_color(target, source)
  target.r, target.g, target.b, target.a = source[1], source[2], source[3], source[4]
end

---Notes the time that the coming frames are drawn on from.
function canvas.note_time()
  earlier_ticks = clock.world.ticks
end

return canvas
