-- One descent: what the party carries from floor to floor, its saved game, and the best so far.
local rt = require("retrace")
local transition = require("transition")

local SLOT, BEST = "delve", "delve_best"
local GEMS_FOR_A_HEART = 20

---@class delve.Kit
local FRESH = {
  depth = 1,
  hearts = 5,
  most_hearts = 5,
  gems = 0,
  blades = 4,
  damage = 1,
  pace = 1,
  pulse = 46,
  players = 1,
}

local run = { FLOORS = 3 }

---@type delve.Kit
run.kit = rt.shared("delve", FRESH)

local kit = run.kit

function run.begin()
  rt.save.delete(SLOT)
  for key, value in pairs(FRESH) do
    kit[key] = key == "players" and kit.players or value
  end
  transition.go("delve/floor")
end

function run.descend()
  kit.depth = kit.depth + 1
  run.heal(1)
  transition.go("delve/floor")
end

---@param hearts integer
function run.heal(hearts)
  kit.hearts = math.min(kit.most_hearts, kit.hearts + hearts)
end

---@return boolean healed
function run.add_gem()
  kit.gems = kit.gems + 1
  local heals = kit.gems % GEMS_FOR_A_HEART == 0
  run.heal(heals and 1 or 0)
  return heals
end

---@return string? problem
function run.save()
  return select(2, rt.save.write(SLOT, { info = { depth = kit.depth } }))
end

---@return string? problem
function run.resume()
  return (select(2, rt.save.load(SLOT)))
end

---@return integer? depth that of the saved game, if there is one
function run.saved_depth()
  local saved = rt.save.peek(SLOT)
  return saved and saved.info.depth
end

---@return integer gems
function run.best()
  return (rt.save.get(BEST, 0))
end

---A descent that has ended, well or badly, cannot be taken up again.
function run.finish()
  rt.save.delete(SLOT)
  if kit.gems > run.best() then
    rt.save.set(BEST, kit.gems)
  end
end

return run
