-- The heroes as a group: who is playing, and the camera that keeps them both in sight. They share
-- their hearts, gems and relics.
local Floor = require("delve.floor")
local Terrain = require("delve.terrain")
local effects = require("delve.effects")
local generator = require("delve.generator")
local look = require("delve.look")
local rt = require("retrace")
local space = require("delve.space")
local tiles = require("delve.tiles")

local kit = require("delve.run").kit

local FARTHEST_APART = rt.vec(290, 155)

---@class delve.Party : retrace.Behaviour
---@field heroes retrace.Object[]
local Party = rt.behaviour({ state = { heroes = {} } })

---@param player integer
---@param at retrace.Vec
function Party:add_hero(player, at)
  self.heroes[player] = rt.spawn({
    prefab = "delve/hero",
    name = "hero_" .. player,
    position = { at.x, at.y, 24 },
    components = { ["delve/hero"] = { player = player } },
  })
end

---@param at retrace.Vec
function Party:arrive(at)
  for player = 1, kit.players do
    self:add_hero(player, at + rt.vec(14 * (player - 1), 0))
  end
  self.object:teleport(at)
  rt.camera.bounds = { 0, 0, generator.COLUMNS * tiles.SIZE, generator.ROWS * tiles.SIZE }
  rt.camera.follow(self.object, { smoothing = 5, offset = { 0, -8 } })
  rt.camera.teleport()
end

---A gamepad that is not the first player's joins with A. Theirs is handed over with Back.
---@return integer? pad
local function joining_pad()
  local own = rt.input.player(1).devices().pad
  for _, pad in ipairs(rt.input.pads()) do
    if rt.input.pressed(("pad%d_%s"):format(pad, pad == own and "back" or "a")) then
      return pad
    end
  end
  return nil
end

---@param pad integer
function Party:join(pad)
  local own = rt.input.player(1).devices().pad
  rt.input.assign(1, { keyboard = true, pad = own ~= pad and own or nil })
  rt.input.assign(2, { pad = pad })
  kit.players = 2
  self:add_hero(2, self.heroes[1]:get("delve/hero").foothold)
  effects.announce("A second delver joins")
  rt.audio.play("sounds/pickup.wav")
end

function Party:part()
  rt.input.leave(2)
  rt.input.assign(1, { keyboard = true, pad = rt.input.player(1).devices().pad or 1 })
  kit.players = 1
  table.remove(self.heroes):destroy()
end

function Party:update()
  local first, second = self.heroes[1], self.heroes[2]
  if second then
    local pad = rt.input.player(2).devices().pad
    local is_plugged_in = false
    for _, other in ipairs(rt.input.pads()) do
      is_plugged_in = is_plugged_in or other == pad
    end
    if not is_plugged_in or rt.input.player(2).pressed("pad_back") then
      self:part()
    end
  elseif first and kit.hearts > 0 then
    local pad = joining_pad()
    if pad then
      self:join(pad)
    end
  end
end

function Party:late_update()
  local first, second = self.heroes[1], self.heroes[2] or self.heroes[1]
  if not first then
    return
  end
  local gap = space.offset(first, second)
  if math.abs(gap.x) > FARTHEST_APART.x or math.abs(gap.y) > FARTHEST_APART.y then
    second:teleport(first:get("delve/hero").foothold + rt.vec(0, 0, 24))
  end
  -- In a room the camera leans to its middle, so that no enemy shoots from out of sight.
  local between, room = space.spot(first):lerp(space.spot(second), 0.5), Floor.find():room_of(first)
  local is_shared = room and room == Floor.find():room_of(second)
  local middle = room and is_shared and Terrain.place(generator.middle(room))
  self.object.position = between:lerp(middle or between, 0.65)
  for _, hero in ipairs(self.heroes) do
    local column, row = Terrain.cell(hero)
    Terrain.find():reveal(column - 3, row - 3, 7, 7)
  end
end

-- Its object is on a layer between the ground and all who stand on it.
function Party:draw()
  local terrain = Terrain.find()
  for _, tag in ipairs({ "hero", "enemy" }) do
    for _, object in ipairs(rt.tagged(tag)) do
      look.shadow(object, object:get("shape").radius + 1, terrain:height_at(object.x, object.y))
    end
  end
end

return Party
