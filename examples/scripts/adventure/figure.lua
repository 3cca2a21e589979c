-- Draws one of the adventure's pictures at its object, and keeps the time of its gestures.
local rt = require("retrace")
local story = require("story")

local GALLERIES = {
  require("adventure.art.people"),
  require("adventure.art.places"),
  require("adventure.art.props"),
}
local GESTURE_SECONDS = { reach = 0.45, cheer = 0.55, salute = 1.1, sip = 1.2, wind = 2.4 }
local STRIDE = 17 -- pixels walked for each radian of the cycle

---@class Figure : retrace.Behaviour
local Figure = rt.behaviour({
  properties = {
    picture = { default = "crate", doc = "A function's name in adventure/art" },
    mirrored = { default = false, doc = "Face left" },
    turns = { default = false, doc = "The picture shows its walker from any side, unmirrored" },
  },
  state = {
    animation = { default = "", doc = "The gesture being made" },
    progress = 0,
    stride = 0,
    pace = { default = 0, doc = "Follows the walker's, smoothly" },
  },
})

---@param name string
function Figure:play_animation(name)
  self.animation, self.progress = name, 0
end

---@return boolean
function Figure:is_busy()
  return self.animation ~= ""
end

---@param dt number
function Figure:late_update(dt)
  if self.animation ~= "" then
    self.progress = self.progress + dt / (GESTURE_SECONDS[self.animation] or 0.7)
    self.animation = self.progress < 1 and self.animation or ""
  end
  local walker = self.object:get("walker")
  if walker then
    local gap = walker.pace / math.max(walker.speed, 1) - self.pace
    self.pace = self.pace + math.max(-0.15, math.min(gap, 0.15))
    self.stride = self.stride + walker.pace * dt / STRIDE
    if not self.turns and math.abs(math.cos(walker.heading)) > 0.15 then
      self.mirrored = math.cos(walker.heading) < 0
    end
  end
end

---@return fun(look: Look)
function Figure:painter()
  for _, gallery in ipairs(GALLERIES) do
    if gallery[self.picture] then
      return gallery[self.picture]
    end
  end
  error(('adventure/art has no picture called "%s"'):format(self.picture))
end

function Figure:draw()
  local dialogue = self.object:get("speaker") and story.find("dialogue")
  local walker = self.object:get("walker")
  rt.draw.push(self.object)
  rt.draw.scale(self.mirrored and -1 or 1, 1)
  self:painter()({
    time = rt.draw.time(),
    animation = self.animation,
    progress = self.progress,
    talking = dialogue and dialogue:is_voicing(self.object) or false,
    heading = walker and walker.heading or 0,
    stride = self.stride,
    pace = self.pace,
  })
  rt.draw.pop()
end

return Figure
