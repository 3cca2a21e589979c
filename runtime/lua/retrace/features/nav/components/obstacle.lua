-- Cuts the object's shape out of the navigation mesh.
local navigator = require("retrace.features.nav.navigator")

return navigator.define_role("obstacle", "Cuts the object's shape out of the navigation mesh")
