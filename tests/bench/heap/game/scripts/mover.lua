local rt = require("retrace")

return rt.behaviour({ properties = { speed = 1, range = 2 }, state = { travelled = 0 } })
