-- One of the conditions for a gate. Another behaviour of its object turns it on and off.
local rt = require("retrace")

return rt.behaviour({
  properties = { gate = { type = "object", doc = "It opens when all its switches are on" } },
  state = { on = false },
})
