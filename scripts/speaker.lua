-- How the `dialogue` shows this object's lines.
local rt = require("retrace")

return rt.behaviour({
  properties = {
    title = { default = "", doc = "The name above its words" },
    color = { default = "#3fd0c9", doc = "Of the name, and the edge of the bubble" },
    mouth = { default = rt.vec(0, -48), doc = "Where the bubble points, from the object" },
    pitch = { default = 1, min = 0.25, max = 4, doc = "Of its voice" },
  },
})
