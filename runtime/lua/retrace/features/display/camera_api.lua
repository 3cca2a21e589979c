-- rt.camera: which part of the world the view shows.
local Options = require("retrace.core.schema.options")
local Rig = require("retrace.features.display.camera_rig")
local arguments = require("retrace.features.display.arguments")
local classes = require("retrace.project.classes")
local motion = require("retrace.features.display.camera")
local phase = require("retrace.core.sim.phase")
local plain = require("retrace.core.schema.plain")
local raise = require("retrace.base.raise")
local settable = require("retrace.features.display.settable")
local store = require("retrace.core.store")
local vec = require("retrace.base.vec")
local wording = require("retrace.base.wording")

local values = motion.values

---The camera is part of the simulation: it is hashed and rewound, and each scene starts it afresh.
---@class retrace.camera
---@field position retrace.Vec the point of the world at the view's centre
---@field x number
---@field y number
---@field zoom number above 1 magnifies
---@field angle number turning the camera clockwise turns the world the other way
---@field bounds number[]? x, y, width and height of the area that the view stays within
---@field area number[]? x, y, width and height of the part of the view that it draws in; nil for all
---@field layers number[]? the lowest and the highest layer that it draws; nil for all
---@field enabled boolean false leaves the drawing to `camera` components
---@field shader string? a fragment shader for the whole view, in place of the scene's `view.shader`
---@field uniforms table<string, any> values for that shader
local camera = {}

local FOLLOWING = Options.new({
  smoothing = { default = 8, min = 0 },
  offset = { type = "vec" },
  dead_zone = { type = "vec", uniform = true, min = 0 },
})

---@class retrace.FollowOptions
---@field smoothing? number how quickly it catches up; 8 by default, and 0 keeps up exactly
---@field offset? retrace.VecLike from the object to the point that is followed
---@field dead_zone? retrace.VecLike|number the size of a box in which the object moves freely

---Keeps an object in the middle of the view, or with nil stops. Begun as a scene starts, it is there
---at once; later it glides.
---@param object retrace.Object?
---@param options? retrace.FollowOptions
function camera.follow(object, options)
  phase.require_simulating()
  if object ~= nil and not store.is_object(object) then
    raise("follow: %s", wording.expected("an object or nil", object))
  end
  local following = FOLLOWING:read("follow", options)
  values.target = object
  values.following = object and following
end

---Jumps to a point, or with none to the followed object, without being drawn on the way.
---@param position? retrace.VecLike
function camera.teleport(position)
  phase.require_simulating()
  if position then
    camera.position = position --[[@as retrace.Vec]]
  end
  motion.main:teleport(position and values.position)
end

---Shakes the view, less and less. A weaker shake does not cut a stronger one short.
---@param pixels number
---@param seconds? number 0.3 by default
function camera.shake(pixels, seconds)
  phase.require_simulating()
  motion.main:shake(arguments.number(pixels, "pixels"), seconds)
end

---The place in the world that a place in the view shows.
---@param point retrace.VecLike
---@return retrace.Vec
function camera.to_world(point)
  return motion.main:to_world(vec.from(point))
end

---The place in the view at which a place in the world is shown.
---@param point retrace.VecLike
---@return retrace.Vec
function camera.to_view(point)
  return motion.main:to_view(vec.from(point))
end

---@param key string
---@param declared any
---@param get? fun(): any
---@return retrace.Accessor
local function stored(key, declared, get)
  return {
    declared = declared,
    get = get or function()
      return values[key]
    end,
    set = function(value)
      phase.require_simulating()
      values[key] = value
    end,
  }
end

---@param key string
---@param check function
---@return retrace.Accessor
local function stored_list(key, check)
  return stored(key, { type = "table", optional = true, check = check }, function()
    return plain.copy(values[key])
  end)
end

---@param axis "x"|"y"
---@return retrace.Accessor
local function coordinate(axis)
  return {
    declared = 0,
    get = function()
      return camera.position[axis]
    end,
    set = function(value)
      camera.position = vec(axis == "x" and value or camera.x, axis == "y" and value or camera.y)
    end,
  }
end

settable(camera, "rt.camera", {
  position = stored("position", vec.zero, function()
    return vec(motion.centre())
  end),
  x = coordinate("x"),
  y = coordinate("y"),
  zoom = stored("zoom", { default = 1, min = 0.0001, max = 10000 }),
  angle = stored("angle", { type = "angle" }),
  bounds = stored_list("bounds", Rig.check_box),
  area = stored_list("area", Rig.check_box),
  layers = stored_list("layers", Rig.check_layers),
  enabled = stored("enabled", true, function()
    return values.enabled ~= false
  end),
  shader = stored("shader", { type = "asset" }),
  uniforms = stored("uniforms", { type = "table" }),
})

classes.name_own(camera, "rt.camera")

return camera
