-- What the player can carry, as the inventory's catalog.
local rt = require("retrace")

local BRASS, GOLD = "#e0a030", "#ffd166"

return {
  oil = {
    label = "an oil can",
    draw = function()
      rt.draw.circle(-12, 3, 7, { outline = BRASS, width = 3 })
      rt.draw.line(4, 0, 19, -15, { color = GOLD, width = 5, end_width = 2 })
      rt.draw.polygon({ -7, -7, 7, -7, 12, 15, -12, 15 }, { color = GOLD, to = BRASS })
    end,
  },
  key = {
    label = "the tower key",
    draw = function()
      rt.draw.circle(-10, 0, 7, { outline = GOLD, width = 4 })
      rt.draw.polyline({ -3, 0, 16, 0, 16, 8 }, { color = GOLD, width = 4 })
      rt.draw.line(9, 0, 9, 6, { color = GOLD, width = 3 })
    end,
  },
}
