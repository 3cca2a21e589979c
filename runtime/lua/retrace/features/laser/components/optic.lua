-- The `optic` component: makes an object's shape act on laser beams.
local core_component = require("retrace.core.objects.core_component")
local native = require("retrace.base.native")
local optics = require("retrace.features.laser.optics")

local C = native.C

local KINDS = {
  mirror = C.OPTIC_MIRROR,
  splitter = C.OPTIC_SPLITTER,
  wall = C.OPTIC_WALL,
  glass = C.OPTIC_GLASS,
  custom = C.OPTIC_CUSTOM,
}

return core_component.define({
  name = "optic",
  doc = "Makes the shape reflect, split, stop or pass laser beams",
  properties = {
    kind = {
      type = "enum",
      options = { "mirror", "splitter", "wall", "glass", "custom" },
      default = "mirror",
      doc = "What it does to a beam; a custom one asks the object's route_beam",
    },
  },
  apply = function(slot, values)
    C.laser_set_optic(optics.all, slot, values.enabled and KINDS[values.kind] or C.OPTIC_NONE)
  end,
  detach = function(slot)
    C.laser_set_optic(optics.all, slot, C.OPTIC_NONE)
  end,
})
