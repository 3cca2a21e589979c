-- The `weld` component.
local joint = require("retrace.features.physics.joint")
local native = require("retrace.base.native")

return joint.define({
  name = "weld",
  doc = "Fixes this body to another object, or to the world, as it stands",
  code = native.C.JOINT_WELD,
  collide = false,
  goes_to_centre = false,
  keeps_angle = true,
  properties = {},
  fill = function() end,
})
