-- A chest on a ledge, with a relic and some gems.
local effects = require("delve.effects")
local relics = require("delve.relics")
local rt = require("retrace")
local run = require("delve.run")
local space = require("delve.space")

---@class delve.Chest : retrace.Behaviour
local Chest = rt.behaviour({ state = { is_open = false } })

function Chest:update()
  local object = self.object
  local hero = not self.is_open and space.nearest("hero", object, 14)
  if hero and hero.z > object.z - 2 and run.kit.hearts > 0 then
    self.is_open, object:get("sprite").frame = true, 1
    for _, name in ipairs(relics.choose(1)) do
      relics.take(name)
      effects.announce("relic." .. name, "power." .. name)
    end
    run.heal(2)
    effects.burst("sparks", object.position, 30)
    effects.drop("gem", space.spot(object), 6)
    rt.audio.play("sounds/checkpoint.wav")
  end
end

return Chest
