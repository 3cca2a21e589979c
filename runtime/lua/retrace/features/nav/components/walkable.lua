-- Adds the object's shape to the navigation mesh.
local core_component = require("retrace.core.objects.core_component")
local native = require("retrace.base.native")
local navigator = require("retrace.features.nav.navigator")

local C = native.C

return core_component.define({
  name = "walkable",
  doc = "Adds the object's shape to the navigation mesh",
  properties = {},
  apply = function(slot, values)
    C.nav_set_role(navigator.nav, slot, C.NAV_WALKABLE, values.enabled)
  end,
  detach = function(slot)
    C.nav_set_role(navigator.nav, slot, C.NAV_WALKABLE, false)
  end,
})
