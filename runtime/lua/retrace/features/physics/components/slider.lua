-- The `slider` component: a piston or a rail, which may have limits and a motor.
local joint = require("retrace.features.physics.joint")
local native = require("retrace.base.native")

return joint.define({
  name = "slider",
  doc = "Lets this body move along one line of another object, or of the world, without turning",
  code = native.C.JOINT_SLIDER,
  collide = false,
  goes_to_centre = false,
  keeps_angle = true,
  properties = {
    axis = {
      type = "vec",
      default = { 1, 0 },
      check = joint.check_axis,
      doc = "In the other's space",
    },
    min_travel = joint.travel_limit("least"),
    max_travel = joint.travel_limit("most"),
    motor_speed = { default = 0, doc = "Pixels a second" },
    motor_force = { default = 0, min = 0, doc = "The most that the motor may use; 0 is no motor" },
  },
  fill = function(settings, values)
    settings.axis.x, settings.axis.y = values.axis.x, values.axis.y
    joint.fill_limits(settings, values.min_travel, values.max_travel)
    settings.motor_speed, settings.motor_strength = values.motor_speed, values.motor_force
  end,
})
