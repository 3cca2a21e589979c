-- The `wheel` component: an axle on a sprung suspension, which may have a motor.
local joint = require("retrace.features.physics.joint")
local native = require("retrace.base.native")

return joint.define({
  name = "wheel",
  doc = "Lets this body turn, and ride on a spring along one line of another object",
  code = native.C.JOINT_WHEEL,
  collide = false,
  goes_to_centre = false,
  properties = {
    axis = {
      type = "vec",
      default = { 0, 1 },
      check = joint.check_axis,
      doc = "Of the suspension, in the other's space",
    },
    min_travel = joint.travel_limit("least"),
    max_travel = joint.travel_limit("most"),
    stiffness = { default = 400, min = 0, doc = "Force for each pixel of travel" },
    damping = { default = 20, min = 0, doc = "Force for each pixel a second" },
    motor_speed = { default = 0, doc = "Radians a second" },
    motor_torque = { default = 0, min = 0, doc = "The most that the motor may use; 0 is no motor" },
  },
  fill = function(settings, values)
    settings.axis.x, settings.axis.y = values.axis.x, values.axis.y
    joint.fill_limits(settings, values.min_travel, values.max_travel)
    settings.stiffness, settings.damping = values.stiffness, values.damping
    settings.motor_speed, settings.motor_strength = values.motor_speed, values.motor_torque
  end,
})
