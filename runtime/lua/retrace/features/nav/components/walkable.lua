-- Adds the object's shape to the navigation mesh.
local navigator = require("retrace.features.nav.navigator")

return navigator.define_role("walkable", "Adds the object's shape to the navigation mesh")
