-- The card that closes the adventure.
local rt = require("retrace")
local story = require("story")

local draw = rt.draw

local FADE_SECONDS = 1.5

---@class Ending : retrace.Behaviour
local Ending = rt.behaviour({
  state = { shown = { default = 0, doc = "From 0 to 1" } },
})

---@param dt number
function Ending:update(dt)
  self.shown = math.min(1, self.shown + dt / FADE_SECONDS)
end

function Ending:ui()
  local box = { x = 560, y = 238, width = 160, height = 40, primary = true }
  if self.shown == 1 and rt.ui.button("Play again", box) then
    story.reset()
    story.go("adventure")
  end
end

function Ending:draw_ui()
  local keepsakes = (story.flag("boot_returned") and 1 or 0)
    + (story.flag("daisy_given") and 1 or 0)
  draw.opacity(self.shown)
  draw.rect(400, 66, 480, 236, { color = "#101820f0", outline = "#e0a030", radius = 18 })
  draw.text("The End", 640, 90, { size = 52, font = "bold", color = "#ffd166", align = "center" })
  local style = { size = 18, align = "center" }
  draw.text("And everybody slept until ten past dawn.", 640, 166, style)
  style.size, style.color = 15, "#8fa3b8"
  draw.text(("Kindnesses along the way: %d of 2"):format(keepsakes), 640, 198, style)
end

return Ending
