-- A thrown blade. It flies, bounces and hangs in the air. Recalled, it goes back along that same
-- path, cutting twice as deep, and from there to its owner's hand.
local Terrain = require("delve.terrain")
local effects = require("delve.effects")
local look = require("delve.look")
local rt = require("retrace")
local space = require("delve.space")

local kit = require("delve.run").kit

local SLOWEST, CATCHING_REACH, LEASH = 60, 9, 260

---@class delve.Blade : retrace.Behaviour
---@field owner retrace.Object
---@field struck table<retrace.Object, boolean>
local Blade = rt.behaviour({
  during_recall = true,
  properties = {
    speed = { default = 290, min = 100, max = 600, doc = "Pixels a second, as it is thrown" },
    drag = { default = 1.9, min = 0.5, max = 10, doc = "How quickly it slows" },
    recall_speed = { default = 1.7, min = 0.5, max = 4 },
  },
  state = {
    owner = { type = "object" },
    phase = { default = "flying", options = { "flying", "resting", "returning" } },
    struck = { default = {}, doc = "The enemies that it has cut on this leg" },
  },
})

---@param owner retrace.Object
---@param direction retrace.Vec
function Blade:launch(owner, direction)
  self.owner, self.object.velocity = owner, direction * self.speed
end

---@param caller retrace.Object
---@return boolean answered
function Blade:call_back(caller)
  if caller ~= self.owner or self.phase == "returning" then
    return false
  end
  self.phase, self.struck = "returning", {}
  self.object:recall(self.recall_speed)
  return true
end

---@param damage number
function Blade:cut(damage)
  local enemy = space.enemy_at(self.object, self.struck)
  if enemy then
    self.struck[enemy.object] = true
    enemy:hurt(damage, self.object.velocity:normalized())
  end
end

---@param dt number
function Blade:fly(dt)
  local object, terrain = self.object, Terrain.find()
  local x, y = object.velocity.x, object.velocity.y
  if terrain:is_rock(object.x + x * dt, object.y) then
    x = -x
  end
  if terrain:is_rock(object.x + x * dt, object.y + y * dt) then
    y = -y
  end
  object.velocity = rt.vec(x, y) * (1 - self.drag * dt)
  self:cut(kit.damage)
  if object.velocity:length() < SLOWEST then
    self.phase, object.velocity = "resting", rt.vec.zero
  end
end

function Blade:come_home()
  self:cut(2 * kit.damage)
  for bullet in space.around("bullet", self.object, 7) do
    bullet:send("turn")
  end
  if not self.object:recalling() then
    self.object.velocity = space.offset(self.object, self.owner):normalized() * self.speed * 1.3
  end
end

---@param dt number
function Blade:update(dt)
  local object = self.object
  if not self.owner:alive() then
    return object:destroy()
  end
  local distance = space.distance(object, self.owner)
  if self.phase == "flying" then
    self:fly(dt)
  elseif distance < CATCHING_REACH then
    local hero = self.owner:get("delve/hero")
    hero.thrown = hero.thrown - 1
    effects.sound("catch", 1.3 - 0.1 * hero.thrown)
    object:destroy()
  elseif self.phase == "returning" then
    self:come_home()
  elseif distance > LEASH then
    self:call_back(self.owner)
  end
end

function Blade:draw()
  local object, is_resting = self.object, self.phase == "resting"
  local x, y = rt.draw.pose(object)
  if is_resting or object:recalling() then
    local path = object:recall_path()
    if path[2] then
      rt.draw.polyline(path, { color = "#35b6cf", opacity = is_resting and 0.2 or 0.7 })
    end
  end
  if not is_resting then
    local tail = object.velocity * 0.05
    local color = self.phase == "returning" and look.GOLD or look.ICE
    rt.draw.line(x, y, x - tail.x, y - tail.y, { color = color, width = 4, end_width = 0 })
  end
  local turns = math.floor(rt.draw.time() * (is_resting and 4 or 20))
  look.icon("blade", x, y, { angle = turns * math.pi / 4 })
end

return Blade
