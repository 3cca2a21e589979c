-- Advice, which `heights/guide` shows while the ball is near.
local rt = require("retrace")

return rt.behaviour({ properties = { text = "" } })
