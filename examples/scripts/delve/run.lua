-- One descent: what the party carries from floor to floor, its saved game, and the best so far.
local rt = require("retrace")
local transition = require("transition")

local SLOT, BEST = "delve", "delve_score"

---@class delve.Kit
local FRESH = {
  depth = 1,
  players = 1,
  hearts = 5,
  gems = 0,
  relics = {}, ---@type string[]
  -- What relics add to.
  most_hearts = 5,
  blades = 4,
  volley = 1,
  damage = 1,
  pace = 1,
  pulse = 46,
  stomp = 0,
  sand = 1,
  -- The tally.
  floors = 0,
  slain = 0,
  turned = 0,
  found = 0,
  seconds = 0,
}

local run = { FLOORS = 4 }

---@type delve.Kit
run.kit = rt.shared("delve", FRESH)

-- Set by the examples' hub, if that is what opened the game.
run.hub = rt.shared("hub", { last = "", scene = "" })

local kit, hub = run.kit, run.hub

---A save has all shared state, but the way out must stay that of this sitting.
---@type {last: string, scene: string}?
local way_out

function run.begin()
  rt.save.delete(SLOT)
  for key, value in pairs(FRESH) do
    kit[key] = key == "players" and kit.players or value
  end
  kit.relics = {}
  transition.go("delve/floor")
end

function run.rest()
  transition.go("delve/camp")
end

function run.descend()
  kit.depth = kit.floors + 1
  run.heal(1)
  transition.go("delve/floor")
end

---@return boolean
function run.is_last_floor()
  return kit.depth % run.FLOORS == 0
end

---Beyond the Warden the floors come round again, and each time enemies take more killing.
---@return number
function run.toughness()
  return 1 + math.floor((kit.depth - 1) / run.FLOORS)
end

---@param hearts integer
function run.heal(hearts)
  kit.hearts = math.min(kit.most_hearts, kit.hearts + hearts)
end

---@param is_kit_only? boolean
---@return string? problem
function run.save(is_kit_only)
  local options = { info = { depth = kit.depth }, objects = not is_kit_only }
  return select(2, rt.save.write(SLOT, options))
end

---@return string? problem
function run.resume()
  way_out = { last = hub.last, scene = hub.scene }
  return (select(2, rt.save.load(SLOT)))
end

---Call it from `on_load`.
function run.finish_resuming()
  if way_out then
    hub.last, hub.scene = way_out.last, way_out.scene
  end
end

---@return integer? depth that of the saved game, if there is one
function run.saved_depth()
  local saved = rt.save.peek(SLOT)
  return saved and saved.info.depth
end

---@return integer
function run.score()
  return 500 * kit.floors + 20 * kit.slain + 2 * kit.turned + 10 * kit.found
end

---@return integer score
function run.best()
  return (rt.save.get(BEST, 0))
end

---A descent that has ended, well or badly, cannot be taken up again.
---@return integer best the best score before it
function run.finish()
  local best = run.best()
  rt.save.delete(SLOT)
  if run.score() > best then
    rt.save.set(BEST, run.score())
  end
  return best
end

return run
