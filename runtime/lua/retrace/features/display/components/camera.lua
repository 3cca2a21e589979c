-- The `camera` component: a further view of the world, for a split screen, a minimap or a monitor.
local Rig = require("retrace.features.display.camera_rig")
local arguments = require("retrace.features.display.arguments")
local camera = require("retrace.features.display.camera")
local canvases = require("retrace.features.display.canvases")
local core_component = require("retrace.core.objects.core_component")
local phase = require("retrace.core.sim.phase")
local raise = require("retrace.base.raise")
local store = require("retrace.core.store")
local vec = require("retrace.base.vec")

---A camera's properties are its fields.
---@class retrace.CameraComponent : retrace.Component
local Camera = {}

---@param self any
---@return retrace.Rig
local function rig_of(self)
  if type(self) ~= "table" or not store.is_object(rawget(self, 2)) then
    raise("call a camera's methods with a colon, as in camera:shake(4)")
  end
  return camera.by_slot[store.slot_of(self.object)] or raise("this camera has been removed") --[[@as any]]
end

---The place in the world that this camera shows at a place in the view.
---@param point retrace.VecLike
---@return retrace.Vec
function Camera:to_world(point)
  return rig_of(self):to_world(vec.from(point))
end

---The place in the view at which this camera shows a place in the world.
---@param point retrace.VecLike
---@return retrace.Vec
function Camera:to_view(point)
  return rig_of(self):to_view(vec.from(point))
end

---Jumps to what it follows, without being drawn on the way.
function Camera:teleport()
  phase.require_simulating()
  rig_of(self):teleport()
end

---Shakes its picture, less and less. A weaker shake does not cut a stronger one short.
---@param pixels number
---@param seconds? number 0.3 by default
function Camera:shake(pixels, seconds)
  phase.require_simulating()
  rig_of(self):shake(arguments.number(pixels, "pixels"), seconds)
end

---@param slot integer
---@param values table
---@return retrace.Rig
local function new_rig(slot, values)
  local owner = store.objects[slot]
  local rig = Rig.new({
    values = values,
    owner = owner,
    shake_key = "shaking",
    write = function(key, value)
      core_component.write(store.components[slot].camera, key, value)
    end,
    subject = function()
      return values.follow or owner, values
    end,
  })
  rig:cut()
  return rig
end

---@param slot integer
---@param values table
---@param changed string?
local function apply(slot, values, changed)
  if not changed then
    camera.by_slot[slot] = new_rig(slot, values)
  end
  if values.canvas and (not changed or changed == "canvas" or changed == "area") then
    camera.by_slot[slot]:make_canvas()
  end
end

---@param shake table
---@return table?
---@return string? problem
local function check_shake(shake)
  local is_sound = type(shake.pixels) == "number" and type(shake.left) == "number"
  if is_sound and type(shake.ticks) == "number" and shake.ticks > 0 then
    return shake
  end
  return nil, "use shake() to change it"
end

return core_component.define({
  name = "camera",
  doc = "A further view of the world, for a split screen, a minimap or a monitor",
  properties = {
    area = {
      type = "table",
      optional = true,
      check = Rig.check_box,
      doc = "The x, y, width and height of the part of the view that it draws in",
    },
    follow = { type = "object", doc = "What it keeps in the middle; by default its own object" },
    smoothing = { default = 8, min = 0, doc = "How quickly it catches up; 0 keeps up exactly" },
    offset = { default = vec.zero, doc = "From the object to the point that is followed" },
    dead_zone = {
      default = vec.zero,
      min = 0,
      doc = "The size of a box in which the object moves freely",
    },
    zoom = { default = 1, min = 0.0001, max = 10000, doc = "Above 1 magnifies" },
    angle = { type = "angle", doc = "Turning the camera clockwise turns the world the other way" },
    bounds = {
      type = "table",
      optional = true,
      check = Rig.check_box,
      doc = "The x, y, width and height of the part of the world that it stays within",
    },
    layers = {
      type = "table",
      optional = true,
      check = Rig.check_layers,
      doc = "The lowest and the highest layer that it draws",
    },
    background = {
      type = "color",
      optional = true,
      doc = "Behind what it draws; by default the view's",
    },
    opacity = { default = 1, min = 0, max = 1, doc = "Of its whole picture" },
    shader = { type = "asset", doc = "A fragment shader for its whole picture" },
    uniforms = { type = "table", optional = true, doc = "Values for the shader, by name" },
    canvas = {
      type = "string",
      optional = true,
      doc = "Draws into a canvas of this name, as large as its area, rather than into the view",
    },
    pointer = { default = true, doc = "Whether the pointer reaches the world through it" },
  },
  state = {
    position = { type = "vec", optional = true, doc = "The point of the world at its centre" },
    shaking = {
      type = "table",
      optional = true,
      check = check_shake,
      doc = "How much of a shake is left",
    },
  },
  methods = Camera,
  validated = { area = true, canvas = true },
  validate = function(values)
    local area, most = values.canvas and values.area, canvases.LARGEST_SIDE
    local is_too_large = area and math.max(area[3], area[4]) > most
    return is_too_large and ("a canvas may be %d pixels a side"):format(most) or nil
  end,
  apply = apply,
  start = function(slot, values)
    if not values.position then
      camera.by_slot[slot]:teleport()
    end
  end,
  detach = function(slot)
    camera.by_slot[slot] = nil
  end,
})
