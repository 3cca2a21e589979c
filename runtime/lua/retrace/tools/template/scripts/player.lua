local rt = require("retrace")

---@class Player: retrace.Behaviour
local Player = rt.behaviour({
  properties = { -- what a designer tunes
    speed = { default = 360, min = 0, max = 2000, doc = "Pixels a second" },
    reach = { default = 40, min = 0, max = 200, doc = "How near a coin must be" },
    coin = { type = "object" },
  },
  state = { score = 0 }, -- what play changes
})

function Player:update(dt)
  self:move(dt)
  if self.object.position:distance(self.coin.position) < self.reach then
    self:collect()
  end
end

function Player:move(dt)
  local across = rt.input.axis("move_left", "move_right")
  local down = rt.input.axis("move_up", "move_down")
  local to = self.object.position + rt.vec(across, down):normalized() * self.speed * dt
  local width, height = rt.window.size()
  self.object.x = math.min(math.max(to.x, 0), width)
  self.object.y = math.min(math.max(to.y, 0), height)
end

function Player:collect()
  self.score = self.score + 1
  local width, height = rt.window.size()
  local far_side = self.object.x < width / 2 and 1 or -1
  local x = width / 2 + far_side * math.random(100, 500)
  self.coin:teleport({ x, math.random(120, height - 80) })
  rt.audio.play("sounds/pickup.wav")
end

function Player:draw_ui()
  rt.draw.text("Coins: " .. self.score, 32, 24, { size = 32, font = "bold", color = "#e8eef4" })
  rt.draw.text("Arrow keys move", 32, 68, { color = "#8fa3b8" })
end

return Player
