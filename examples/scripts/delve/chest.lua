-- A chest on a ledge, with a relic that lasts for the rest of the descent.
local effects = require("delve.effects")
local generator = require("delve.generator")
local rt = require("retrace")
local run = require("delve.run")
local space = require("delve.space")

---@param key string
---@param amount number
---@return fun()
local function raises(key, amount)
  return function()
    run.kit[key] = run.kit[key] + amount
  end
end

local RELICS = {
  quiver = raises("blades", 2),
  whetstone = raises("damage", 0.5),
  boots = raises("pace", 0.18),
  bell = raises("pulse", 24),
  locket = raises("most_hearts", 2),
}

---@class delve.Chest : retrace.Behaviour
local Chest = rt.behaviour({ state = { relic = "", is_open = false } })

function Chest:start()
  local names = {}
  for name in pairs(RELICS) do
    names[#names + 1] = name
  end
  self.relic = generator.pick(names)
end

function Chest:update()
  local object = self.object
  local hero = not self.is_open and space.nearest("hero", object, 14)
  if hero and hero.z > object.z - 2 and run.kit.hearts > 0 then
    self.is_open, object:get("sprite").frame = true, 1
    RELICS[self.relic]()
    run.heal(2)
    effects.announce("relic." .. self.relic)
    effects.burst("sparks", object.position, 30)
    effects.drop("gem", space.spot(object), 6)
    rt.audio.play("sounds/checkpoint.wav")
  end
end

return Chest
