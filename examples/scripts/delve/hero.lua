-- A delver, who digs, throws blades and Recalls them. The stock `top_down` does the running and hopping.
local Terrain = require("delve.terrain")
local controls = require("delve.controls")
local effects = require("delve.effects")
local look = require("delve.look")
local rt = require("retrace")
local space = require("delve.space")

local kit = require("delve.run").kit

local SAFE_SECONDS, PULSE_SECONDS, SWING_SECONDS, CLIMB_SECONDS = 1.3, 0.25, 0.26, 0.8
local HAND_HEIGHT, BOTTOM_OF_A_PIT, AUTO_AIM_REACH = 6, -9, 150

---@class delve.Hero : retrace.Behaviour
---@field waits table<string, number> seconds until it can do each thing again, or be hurt
---@field foothold retrace.Vec
local Hero = rt.behaviour({
  properties = {
    player = { default = 1, type = "integer", min = 1, max = 2 },
    speed = { default = 84, min = 0, max = 300, doc = "Pixels a second" },
    throw_delay = { default = 0.17, min = 0, max = 2, doc = "Seconds between blades" },
    pulse_delay = { default = 2.2, min = 0, max = 10, doc = "Seconds between Recalls of bullets" },
  },
  state = {
    thrown = { default = 0, doc = "How many of its blades are out" },
    foothold = { default = rt.vec(0, 0), doc = "Where it climbs out of a pit" },
    waits = { default = { throw = 0, pulse = 0, dig = 0, hurt = 0, climb = 0 } },
  },
})

function Hero:start()
  self.foothold = space.spot(self.object)
  self.object:get("top_down").player = self.player
  self.object:get("sprite").image = ("images/delve/hero_%d.png"):format(self.player)
end

function Hero:animate()
  local sprite, legs = self.object:get("sprite"), self.object:get("top_down")
  local is_running = space.spot(self.object.velocity):length() > 10
  if is_running and self.waits.throw == 0 and math.abs(math.cos(legs.heading)) > 0.1 then
    sprite.flip_x = math.cos(legs.heading) < 0
  end
  sprite.animation = not legs.grounded and "2-2" or is_running and "2-5" or "0-1"
  sprite.speed = is_running and 1 or 0.25
end

function Hero:on_jump()
  rt.audio.play("sounds/jump.wav", { volume = 0.3, pitch = 1.3 })
end

function Hero:on_land()
  effects.burst(kit.stomp > 0 and "ice" or "dust", self.object.position, 5 + kit.stomp / 2)
  for enemy in space.around("enemy", self.object, kit.stomp) do
    enemy:send("hurt", 2 * kit.damage, space.offset(self.object, enemy):normalized() * 2)
  end
end

function Hero:keep_footing()
  local object = self.object
  if object.z < BOTTOM_OF_A_PIT then
    effects.sound("fall")
    object:teleport(self.foothold + rt.vec(0, 0, 12))
    object.velocity, self.waits.climb = rt.vec.zero, CLIMB_SECONDS
    self:hurt()
  elseif
    object:get("top_down").grounded and Terrain.find():letter_at(object.x, object.y) ~= "O"
  then
    self.foothold = Terrain.place(Terrain.cell(object))
  end
end

---@return number angle the way that it last walked
function Hero:heading()
  return self.object:get("top_down").heading
end

---With neither a mouse nor a stick, it aims at the nearest enemy in sight.
---@return number angle
function Hero:aim()
  local object = self.object
  local angle = controls.aim(self.player, rt.vec(object.x, object.y - HAND_HEIGHT))
  local enemy = not angle and space.nearest("enemy", object, AUTO_AIM_REACH, space.can_see)
  return angle or enemy and space.offset(object, enemy):angle() or self:heading()
end

function Hero:throw()
  local object, direction = self.object, rt.vec(1, 0):rotated(self:aim())
  local count = math.min(kit.volley, kit.blades - self.thrown)
  self.thrown, self.waits.throw = self.thrown + count, self.throw_delay
  object:get("sprite").flip_x = direction.x < 0
  for index = 1, count do
    local blade =
      rt.spawn({ prefab = "delve/blade", position = { object.x, object.y, HAND_HEIGHT } })
    blade:send("launch", object, direction:rotated((index - (count + 1) / 2) * 0.18))
  end
  effects.sound("throw")
end

---Sends its blades back the way they came, and with them any bullets that are near.
function Hero:recall()
  local has_recalled = false
  for _, blade in ipairs(rt.tagged("blade")) do
    has_recalled = blade:send("call_back", self.object) or has_recalled
  end
  if self.waits.pulse == 0 then
    for bullet in space.around("bullet", self.object, kit.pulse) do
      bullet:send("turn")
      self.waits.pulse, has_recalled = self.pulse_delay, true
      rt.camera.shake(2, 0.15)
    end
  end
  if has_recalled then
    effects.sound("recall")
  end
end

function Hero:dig()
  self.waits.dig = SWING_SECONDS
  local terrain, here = Terrain.find(), space.spot(self.object)
  local ahead = rt.vec(1, 0):rotated(self:heading())
  local square = math.abs(ahead.x) > 0.7 and rt.vec(ahead.x, 0) or rt.vec(0, ahead.y)
  square = square:normalized()
  -- A shoulder may be caught on rock when the way straight ahead is clear.
  for _, side in ipairs({ 0, -4, 4 }) do
    if terrain:dig(Terrain.cell(here + square * 12 + square:rotated(math.pi / 2) * side)) then
      return
    end
  end
  effects.sound("throw", 0.6)
  for enemy in space.around("enemy", here + ahead * 10, 14) do
    enemy:send("hurt", kit.damage, ahead * 2)
  end
end

function Hero:hurt()
  if self.waits.hurt > 0 or kit.hearts == 0 then
    return
  end
  kit.hearts, self.waits.hurt = kit.hearts - 1, SAFE_SECONDS
  effects.burst("blood", self.object.position, 18)
  rt.audio.play("sounds/hurt.wav")
  rt.camera.shake(5, 0.35)
  rt.input.player(self.player).rumble(0.8, 0.2)
end

---A hop clears bullets and enemies alike, but nothing can be thrown from the air.
function Hero:take_hits()
  if not self.object:get("top_down").grounded or self.waits.hurt > 0 then
    return
  end
  local bullet = space.nearest("bullet", self.object, 4.5)
  local enemy = space.enemy_at(self.object)
  if bullet then
    bullet:destroy()
  end
  if bullet or enemy and enemy:is_awake() then
    self:hurt()
  end
end

---@param dt number
function Hero:update(dt)
  local input, waits, object = rt.input.player(self.player), self.waits, self.object
  for name, seconds in pairs(waits) do
    waits[name] = math.max(0, seconds - dt)
  end
  local sprite, legs = object:get("sprite"), object:get("top_down")
  sprite.color = waits.hurt % 0.2 > 0.1 and "#ffffff50" or "#ffffff"
  if kit.hearts == 0 then
    legs.enabled, sprite.speed = false, 0
    object.velocity, object.angle = rt.vec.zero, -math.pi / 2
    return
  end
  legs.speed = waits.climb > 0 and 0 or self.speed * kit.pace
  self:animate()
  self:keep_footing()
  local is_ready = waits.throw == 0 and legs.grounded
  local wants_to_throw = is_ready and (input.down("throw") or input.pressed("throw"))
  if input.pressed("recall") or input.pressed("throw") and self.thrown >= kit.blades then
    self:recall()
  elseif wants_to_throw and self.thrown < kit.blades then
    self:throw()
  elseif (input.down("dig") or input.pressed("dig")) and waits.dig == 0 then
    self:dig()
  end
  self:take_hits()
end

function Hero:draw()
  local x, y = rt.draw.pose(self.object)
  local spread = (self.pulse_delay - self.waits.pulse) / PULSE_SECONDS
  if self.waits.pulse > 0 and spread < 1 then
    local style = { outline = look.ICE, width = 3 - 2 * spread }
    rt.draw.circle(x, y - HAND_HEIGHT, kit.pulse * math.sqrt(spread), style)
  end
  if self.waits.dig > 0 then
    local angle = self:heading() + 0.6 - 2.2 * (self.waits.dig / SWING_SECONDS) ^ 3
    local hand = rt.vec(8, 0):rotated(angle)
    look.icon("pick", x + hand.x, y + hand.y - HAND_HEIGHT, { angle = angle })
  end
end

return Hero
