-- Cuts the object's shape out of the navigation mesh.
local core_component = require("retrace.core.objects.core_component")
local native = require("retrace.base.native")
local navigator = require("retrace.features.nav.navigator")

local C = native.C

return core_component.define({
  name = "obstacle",
  doc = "Cuts the object's shape out of the navigation mesh",
  properties = {
    passing = {
      default = false,
      doc = "It is on the move: a query with a `sight` heeds it only nearby",
    },
  },
  apply = function(slot, values)
    C.nav_set_role(navigator.nav, slot, C.NAV_OBSTACLE, values.enabled)
    C.nav_set_role(navigator.nav, slot, C.NAV_PASSING, values.passing)
  end,
  detach = function(slot)
    C.nav_set_role(navigator.nav, slot, C.NAV_OBSTACLE, false)
  end,
})
