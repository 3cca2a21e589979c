-- The `pivot` component: a hinge, which may have limits and a motor.
local joint = require("retrace.features.physics.joint")
local native = require("retrace.base.native")

return joint.define({
  name = "pivot",
  doc = "Pins a point of this body to another object, or to the world, and lets it turn",
  code = native.C.JOINT_PIVOT,
  collide = false,
  goes_to_centre = false,
  properties = {
    min_angle = { type = "angle", optional = true, doc = "The least of its angle less the other's" },
    max_angle = { type = "angle", optional = true, doc = "The most of its angle less the other's" },
    motor_speed = { default = 0, doc = "Radians a second" },
    motor_torque = { default = 0, min = 0, doc = "The most that the motor may use; 0 is no motor" },
  },
  fill = function(settings, values)
    joint.fill_limits(settings, values.min_angle, values.max_angle)
    settings.motor_speed, settings.motor_strength = values.motor_speed, values.motor_torque
  end,
})
