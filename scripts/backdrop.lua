-- Fills the view with a dusk gradient, faint turning gears and a vignette. Give its object a low
-- layer, so that it lies behind the rest.
local rt = require("retrace")

---@class Backdrop : retrace.Behaviour
---@field top retrace.Color
---@field bottom retrace.Color
---@field gear_color retrace.Color
---@field gears number
---@field speed number
---@field parallax number
---@field vignette number
local Backdrop = rt.behaviour({
  properties = {
    top = { type = "color", default = "#101820", doc = "The colour at the top of the view" },
    bottom = { type = "color", default = "#1a2635", doc = "The colour at the bottom" },
    gear_color = { type = "color", default = "#3f5670", doc = "The colour of the gears" },
    gears = { default = 0.3, min = 0, max = 1, doc = "How strongly the gears show" },
    speed = { default = 0.5, doc = "Teeth that pass in a second" },
    parallax = { default = 0.04, min = 0, max = 1, doc = "How far the gears follow the camera" },
    vignette = { default = 0.45, min = 0, max = 1, doc = "How dark the corners are" },
  },
})

-- Sizes are for a view of this height, and scale with it.
local HEIGHT = 720
local PITCH = 5 -- a gear's radius for each tooth; gears mesh because they share it
local TOOTH = 7 -- how far a tooth stands out from that radius, and its gap sinks in
local PROFILE = { { -0.33, -1 }, { -0.15, 1 }, { 0.15, 1 }, { 0.33, -1 } } -- in teeth, and TOOTHs

-- A train starts at a fraction of the view. Each gear is {teeth, bearing from the one before}.
local TRAINS = {
  { x = 0.07, y = 0.86, { 40 }, { 18, -0.95 }, { 11, -2.0 } },
  { x = 0.93, y = 0.14, { 34 }, { 14, 2.75 } },
  { x = 0.8, y = 1.03, { 26 }, { 15, -0.55 } },
}

---@type table<integer, number[]> by number of teeth
local outlines = {}

---@param teeth integer
---@return number[] points
local function outline(teeth)
  if not outlines[teeth] then
    local points = {}
    for tooth = 1, teeth do
      for _, corner in ipairs(PROFILE) do
        local angle = (tooth + corner[1]) * 2 * math.pi / teeth
        local radius = teeth * PITCH + corner[2] * TOOTH
        table.insert(points, radius * math.cos(angle))
        table.insert(points, radius * math.sin(angle))
      end
    end
    outlines[teeth] = points
  end
  return outlines[teeth]
end

---Draws a gear round the origin, with a tooth pointing along x.
---@param teeth integer
---@param color retrace.Color
local function draw_gear(teeth, color)
  local radius = teeth * PITCH
  local hub, rim = radius * 0.2, radius * 0.8 - TOOTH
  rt.draw.polyline(outline(teeth), { color = color, width = 2, closed = true })
  rt.draw.circle(0, 0, hub, { outline = color, width = hub * 0.55, opacity = 0.6 })
  rt.draw.arc(0, 0, rim, 0, 2 * math.pi, { color = color, width = 1.5 })
  local spokes = teeth > 20 and 6 or 4
  local spoke = { color = color, width = hub * 0.45, opacity = 0.35 }
  for _ = 1, spokes do
    rt.draw.line(hub, 0, rim - 1, 0, spoke)
    rt.draw.rotate(2 * math.pi / spokes)
  end
end

---@param train table
---@param x number
---@param y number
---@param passed number how many teeth have gone by
---@param color retrace.Color
local function draw_train(train, x, y, passed, color)
  local teeth = train[1][1]
  local angle = passed * 2 * math.pi / teeth
  for index, gear in ipairs(train) do
    if index > 1 then
      -- It turns the other way, with a gap wherever the one before has a tooth.
      local bearing, distance = gear[2], (teeth + gear[1]) * PITCH + 2
      x, y = x + distance * math.cos(bearing), y + distance * math.sin(bearing)
      angle = bearing + math.pi + (math.pi + (bearing - angle) * teeth) / gear[1]
      teeth = gear[1]
    end
    rt.draw.push(x, y, angle)
    draw_gear(teeth, color)
    rt.draw.pop()
  end
end

---@param self Backdrop
---@param width number
---@param height number
local function draw_gears(self, width, height)
  local left, top, right, bottom = rt.draw.visible()
  local shift_x, shift_y = (width - left - right) / 2, (height - top - bottom) / 2
  local scale = height / HEIGHT
  rt.draw.push("view")
  rt.draw.translate(shift_x * self.parallax, shift_y * self.parallax)
  rt.draw.scale(scale)
  rt.draw.opacity(self.gears)
  local passed = rt.draw.time() * self.speed
  for _, train in ipairs(TRAINS) do
    draw_train(train, train.x * width / scale, train.y * HEIGHT, passed, self.gear_color)
  end
  rt.draw.pop()
end

function Backdrop:draw()
  local width, height = rt.window.size()
  rt.draw.push("view")
  rt.draw.gradient(0, 0, width, height, self.top, self.bottom)
  rt.draw.pop()
  if self.gears > 0 then
    draw_gears(self, width, height)
  end
  rt.draw.push("view")
  local shade = { 0.02, 0.03, 0.05, self.vignette }
  rt.draw.gradient(0, 0, width, height, "#0000", shade, { direction = "radial", start = 0.5 })
  rt.draw.pop()
end

return Backdrop
