-- A gem or a heart, which flies to a hero who comes near. A gem's reach grows, so none is left behind.
local effects = require("delve.effects")
local look = require("delve.look")
local rt = require("retrace")
local run = require("delve.run")
local space = require("delve.space")

---@class delve.Pickup : retrace.Behaviour
local Pickup = rt.behaviour({
  properties = {
    kind = { default = "gem", options = { "gem", "heart" } },
    reach = { default = 52, min = 0, max = 300, doc = "From how far a hero draws it" },
  },
  state = { age = 0 },
})

function Pickup:collect()
  local kit = run.kit
  if self.kind == "heart" then
    run.heal(1)
    rt.audio.play("sounds/pickup.wav", { volume = 0.6 })
  else
    if kit.found == 0 then
      effects.announce("Gems buy relics at the next camp")
    end
    kit.gems, kit.found = kit.gems + 1, kit.found + 1
    effects.sound("gem", 1 + kit.found % 5 * 0.08)
  end
  self.object:destroy()
end

---@param dt number
function Pickup:update(dt)
  local object, kit = self.object, run.kit
  self.age = self.age + dt
  local is_wanted = kit.hearts > 0 and (self.kind == "gem" or kit.hearts < kit.most_hearts)
  local reach = self.kind == "gem" and self.reach + 25 * self.age or self.reach
  local hero = is_wanted and self.age > 0.4 and space.nearest("hero", object, reach)
  if not hero then
    object.velocity = object.velocity:length() > 2 and object.velocity * 0.92 or rt.vec.zero
  elseif space.distance(object, hero) < 7 then
    self:collect()
  else
    object.velocity = object.velocity:lerp(space.offset(object, hero):normalized() * 190, 9 * dt)
  end
end

function Pickup:draw()
  local x, y = rt.draw.pose(self.object)
  local bounce = math.abs(math.sin(self.age * 7)) * (1.5 + 12 * math.max(0, 0.8 - self.age))
  look.icon(self.kind, x, y - 4 - bounce)
end

return Pickup
