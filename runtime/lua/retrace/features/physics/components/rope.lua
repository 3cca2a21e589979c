-- The `rope` component.
local joint = require("retrace.features.physics.joint")
local native = require("retrace.base.native")

return joint.define({
  name = "rope",
  doc = "Keeps this body within a distance of another object, or of a point in the world",
  code = native.C.JOINT_ROPE,
  collide = true,
  goes_to_centre = true,
  properties = {
    length = { type = "number", optional = true, min = 0, doc = "When taut; else as it starts" },
  },
  fill = function(settings, values)
    settings.length = values.length or values.span
  end,
})
