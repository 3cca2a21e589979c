-- Runs the `heights` scene: the camera, the count of stars, the gate that they open, and the advice.
-- It also draws the way back, over everything, so that no island hides it.
local draw_star = require("heights.star_look")
local rt = require("retrace")
local trail = require("_stock.recall.trail")

local draw = rt.draw

local EARSHOT = 170 -- how near a hint the ball must be
local ADVICE = { size = 18, color = "#fff6e8", align = "center", valign = "middle" }

---@class HeightsGuide : retrace.Behaviour
---@field ball retrace.Object
---@field gate retrace.Object
local Guide = rt.behaviour({
  properties = {
    ball = { type = "object" },
    gate = { type = "object", doc = "Is not active until every star is gathered" },
  },
})

---@return integer gathered
---@return integer total
local function count_stars()
  local stars, gathered = rt.having("heights/star"), 0
  for _, star in ipairs(stars) do
    gathered = gathered + (star:get("heights/star").gathered and 1 or 0)
  end
  return gathered, #stars
end

function Guide:start()
  rt.camera.follow(self.ball, { smoothing = 4, offset = { 130, -20 } })
  rt.camera.teleport()
  rt.audio.music("sounds/music.ogg", { volume = 0.4, fade = 2 })
end

function Guide:update()
  local gathered, total = count_stars()
  if gathered == total and not self.gate.active then
    self.gate.active = true
    rt.audio.play("sounds/checkpoint.wav")
  end
end

---@return boolean
function Guide:is_ball_lost()
  return self.ball.velocity.z < -300 and not rt.physics.ground(self.ball)
end

---@return string?
function Guide:advice()
  if self.ball:recalling() or self.ball:get("lives").status ~= "playing" then
    return nil
  elseif self:is_ball_lost() then
    return "Press Space!"
  end
  for _, hint in ipairs(rt.having("heights/hint")) do
    if hint.position:distance(self.ball.position) < EARSHOT then
      return hint:get("heights/hint").text
    end
  end
  return nil
end

function Guide:draw()
  local x, y = draw.pose(self.ball)
  local radius = self.ball:get("shape").radius
  draw.circle(x, y - radius * 0.8, radius, { outline = "#ff6b6b60", width = 1.5 }) -- if it is hidden
  if self.ball:recalling() then
    trail.draw(self.ball, 1)
  end
end

function Guide:draw_ui()
  local width, height = rt.window.size()
  if self.ball:recalling() then
    draw.gradient(
      0,
      0,
      width,
      height,
      "#ffd16600",
      "#ffb84050",
      { direction = "radial", start = 0.5 }
    )
  end
  local gathered, total = count_stars()
  for star = 1, total do
    draw.push(width - 34 - 40 * (total - star), 34)
    draw_star(17, star <= gathered)
    draw.pop()
  end
  local advice = self:advice()
  if advice then
    local half = draw.measure(advice, ADVICE) / 2 + 18
    draw.rect(
      width / 2 - half,
      58,
      2 * half,
      40,
      { color = "#1b1a48d8", outline = "#ffd166", radius = 12 }
    )
    draw.text(advice, width / 2, 78, ADVICE)
  end
end

return Guide
