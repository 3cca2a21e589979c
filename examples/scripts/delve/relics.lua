-- Relics, which chests give and the pedlar sells. Each is found once, and lasts the whole descent.
local run = require("delve.run")

local kit = run.kit

---What each adds to the kit, and its price in gems at the first camp.
---@type table<string, {price: integer, adds: table<string, number>}>
local RELICS = {
  quiver = { price = 16, adds = { blades = 2 } },
  whetstone = { price = 26, adds = { damage = 0.5 } },
  boots = { price = 12, adds = { pace = 0.18 } },
  bell = { price = 14, adds = { pulse = 24 } },
  locket = { price = 20, adds = { most_hearts = 2, hearts = 2 } },
  prism = { price = 34, adds = { volley = 1, blades = 2 } },
  anvil = { price = 18, adds = { stomp = 30 } },
  glass = { price = 14, adds = { sand = 2 } },
}

local relics = {}

---@param name string
---@return boolean
function relics.is_owned(name)
  for _, owned in ipairs(kit.relics) do
    if owned == name then
      return true
    end
  end
  return false
end

---Some of those that the party lacks, at random. There may not be that many.
---@param count integer
---@return string[]
function relics.choose(count)
  local names = {}
  for name in pairs(RELICS) do
    if not relics.is_owned(name) then
      table.insert(names, math.random(#names + 1), name)
    end
  end
  return { unpack(names, 1, math.min(count, #names)) }
end

---@param name string
---@return integer gems
function relics.price(name)
  return math.floor(RELICS[name].price * (1 + kit.floors) / 2)
end

---@param name string
function relics.take(name)
  table.insert(kit.relics, name)
  for key, amount in pairs(RELICS[name].adds) do
    kit[key] = kit[key] + amount
  end
end

return relics
