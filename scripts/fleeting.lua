-- Destroys its object after a while: for sparks, shots and other things that should not pile up.
local rt = require("retrace")

---@class Fleeting : retrace.Behaviour
---@field seconds number
local Fleeting = rt.behaviour({
  properties = { seconds = { default = 1, min = 0, doc = "How long the object lasts" } },
})

function Fleeting:start()
  self:after(self.seconds, "expire")
end

function Fleeting:expire()
  self.object:destroy()
end

return Fleeting
