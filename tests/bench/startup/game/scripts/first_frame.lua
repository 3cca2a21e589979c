local rt = require("retrace")
local stopwatch = require("stopwatch")

local FirstFrame = rt.behaviour({})

function FirstFrame.draw_ui()
  if stopwatch() then
    rt.quit()
  end
end

return FirstFrame
