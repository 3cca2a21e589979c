-- The course as a whole: the camera, the rails that its machines run on, and the count of cogs.
local draw_gear = require("platforms.gear")
local rt = require("retrace")

local RAIL = { color = "#2a3a4d", width = 6, round = true }
local HUB = { color = "#1c2836", outline = "#3f5670", width = 2 }
local MACHINES = { "slider", "lift", "press", "ferry" }

---@class PlatformsWorkshop : retrace.Behaviour
---@field player retrace.Object?
---@field width number
---@field cogs integer
local Workshop = rt.behaviour({
  order = -1, -- its panel goes under the lives
  properties = {
    player = { type = "object", doc = "Whom the camera follows" },
    width = { default = 1280, min = 1280, doc = "Of the course, in pixels" },
  },
  state = { cogs = { type = "integer", doc = "How many there were at the start" } },
})

function Workshop:start()
  self.cogs = #rt.tagged("cog")
  rt.camera.bounds = { 0, 0, self.width, 720 }
  rt.camera.follow(self.player, { smoothing = 6, offset = { 120, 0 } })
end

---@param oscillator Oscillator
local function draw_rail(oscillator)
  local frequency = oscillator.frequency
  local reach = rt.vec(frequency.x ~= 0 and 1 or 0, frequency.y ~= 0 and 1 or 0)
    * oscillator.amplitude
  local from, to = oscillator.origin - reach, oscillator.origin + reach
  rt.draw.line(from, to, RAIL)
  rt.draw.circle(from, 7, HUB)
  rt.draw.circle(to, 7, HUB)
end

function Workshop.draw()
  for _, name in ipairs(MACHINES) do
    local machine = rt.find(name)
    local oscillator = machine and machine:get("oscillator")
    if oscillator then
      draw_rail(oscillator)
    end
  end
end

function Workshop:draw_ui()
  local width = rt.window.size()
  local count = ("%d / %d"):format(self.cogs - #rt.tagged("cog"), self.cogs)
  rt.draw.rect(width - 276, 16, 260, 40, { color = "#101820d9", outline = "#2a3a4d", radius = 20 })
  draw_gear(width - 250, 36, 0)
  rt.draw.text(count, width - 230, 36, { size = 18, valign = "middle", color = "#e8eef4" })
end

return Workshop
