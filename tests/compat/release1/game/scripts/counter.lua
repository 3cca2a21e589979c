local rt = require("retrace")

local Counter = rt.behaviour({ properties = { step = 1 }, state = { count = 0 } })

function Counter:bump()
  self.count = self.count + self.step
end

return Counter
