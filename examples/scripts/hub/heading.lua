-- The hub's title, with a spark that runs round its emblem and back again.
local rt = require("retrace")

local Heading = rt.behaviour({
  properties = { title = "Retrace", motto = "", hint = "" },
})

local RADIUS = 22

local function draw_emblem()
  local head = -1.2 + 2.6 * math.sin(rt.draw.time() * 0.9)
  local x, y = RADIUS * math.cos(head), RADIUS * math.sin(head)
  rt.draw.circle(0, 0, RADIUS, { outline = "#2a3a4d", width = 4 })
  rt.draw.arc(0, 0, RADIUS, -3.85, head, { color = "#e0a030", width = 4, round = true })
  rt.draw.glow(x, y, 22, "#ffd16680")
  rt.draw.circle(x, y, 5, "#ffd166")
  rt.draw.polygon({ -10, 0, 6, -9, 6, 9 }, "#3fd0c9")
end

function Heading:draw()
  local width, height = rt.window.size()
  local dim = { size = 14, color = "#8fa3b8", align = "center", valign = "middle" }
  rt.draw.text(self.hint, width / 2, height - 27, dim)

  rt.draw.push(self.object)
  draw_emblem()
  rt.draw.text(
    self.title,
    42,
    0,
    { size = 42, font = "bold", color = "#e8eef4", valign = "middle" }
  )
  dim.size, dim.align = 17, "right"
  rt.draw.text(self.motto, width - 2 * self.object.x + RADIUS, 4, dim)
  rt.draw.pop()
end

return Heading
