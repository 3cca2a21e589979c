-- The `spring` component.
local joint = require("retrace.features.physics.joint")
local native = require("retrace.base.native")

return joint.define({
  name = "spring",
  doc = "Ties this body to another object, or to the world, with a damped spring",
  code = native.C.JOINT_SPRING,
  collide = true,
  goes_to_centre = true,
  properties = {
    length = { type = "number", optional = true, min = 0, doc = "At rest; else as it starts" },
    stiffness = { default = 100, min = 0, doc = "Force for each pixel of stretch" },
    damping = { default = 2, min = 0, doc = "Force for each pixel a second" },
  },
  fill = function(settings, values)
    settings.length = values.length or values.span
    settings.stiffness, settings.damping = values.stiffness, values.damping
  end,
})
