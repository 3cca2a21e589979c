-- Any enemy. It sleeps until its room wakes, finds its way to a hero, and shoots its patterns in
-- turn. The prefabs give each kind its figures.
local effects = require("delve.effects")
local look = require("delve.look")
local patterns = require("delve.patterns")
local rt = require("retrace")
local run = require("delve.run")
local space = require("delve.space")

local CLEARANCE, PLANNING_GAP = require("delve.tiles").CLEARANCE, 0.4
local WARNING_SECONDS, FLASH_SECONDS, KNOCKBACK = 0.4, 0.05, 110

---@class delve.Enemy : retrace.Behaviour
---@field size number
---@field health number
---@field wounds number
---@field attacks string[]
---@field rage string[]
---@field brood string[]
---@field pattern delve.Pattern|false
---@field waypoints retrace.Vec[]
local Enemy = rt.behaviour({
  properties = {
    speed = { default = 30, min = 0, max = 200, doc = "Pixels a second" },
    health = { default = 4, min = 1, max = 500 },
    size = { default = 6, min = 1, max = 30, doc = "How near a blade must come" },
    range = { default = 0, min = 0, max = 200, doc = "How far it keeps from a hero in sight" },
    flies = { default = false, doc = "Whether it swoops at a hero in sight, with no path" },
    attacks = { default = {}, doc = "Names from delve/patterns, used in turn" },
    rage = { default = {}, doc = "Those that it uses instead, once it is half dead" },
    brood = { default = {}, doc = "The prefabs that it splits into when it is slain" },
    reload = { default = 2.4, min = 0.5, max = 10, doc = "Seconds between attacks" },
    gems = { default = 1, type = "integer", min = 0, max = 50 },
    blood = { type = "color", default = "#a457d1" },
    room = { default = 0, type = "integer", doc = "The number of the room that it guards" },
  },
  state = {
    is_asleep = true,
    wounds = 0,
    flash = 0,
    charge = { default = 0, doc = "Seconds until it attacks" },
    attacked = 0,
    pattern = false,
    waypoints = {},
    replan = 0,
  },
})

---@return boolean
function Enemy:is_awake()
  return not self.is_asleep
end

function Enemy:wake()
  if self.is_asleep then
    self.is_asleep = false
    self.charge = 0.8 + math.random() * self.reload * 0.6
    self.replan = math.random() * PLANNING_GAP -- so that they do not all plan in one tick
    self.object:get("sprite").color = "#ffffff"
  end
end

---@return boolean
function Enemy:is_raging()
  return self.rage[1] ~= nil and self.wounds > self.health / 2
end

function Enemy:die()
  local object = self.object
  local chest = rt.vec(object.x, object.y - object.z - self.size)
  effects.sound("slay", 6 / self.size)
  effects.burst({ color = self.blood, size = 5, speed = 20 * self.size }, chest, 4 * self.size)
  effects.drop("gem", space.spot(object), self.gems)
  rt.camera.shake(self.size / 2, self.size / 25)
  for index, kind in ipairs(self.brood) do
    rt.spawn({
      prefab = "delve/" .. kind,
      position = object.position,
      velocity = rt.vec(120, 0):rotated(2 * math.pi * index / #self.brood),
      components = { ["delve/enemy"] = { room = self.room } },
    }):send("wake")
  end
  run.kit.slain = run.kit.slain + 1
  object:destroy()
end

---@param damage number
---@param push retrace.Vec
function Enemy:hurt(damage, push)
  local object, was_raging = self.object, self:is_raging()
  self:wake()
  self.wounds, self.flash = self.wounds + damage / run.toughness(), FLASH_SECONDS
  if object:get("body").type ~= "static" then
    object.velocity = object.velocity + push * KNOCKBACK / object:get("body").mass
  end
  local chest = rt.vec(object.x, object.y - object.z - self.size)
  effects.damage(damage, chest, damage > run.kit.damage)
  if self.wounds < self.health then
    effects.sound("hit", 0.8 + 0.5 * self.wounds / self.health)
    effects.burst("sparks", chest, 6)
  else
    return self:die()
  end
  if self:is_raging() and not was_raging then
    object:get("sprite").color, object:get("light").color = "#ff9c9c", look.RED
    effects.announce("The Warden rages!")
    effects.sound("slay", 0.35)
    rt.camera.shake(6, 0.8)
  end
end

---@param hero retrace.Object
function Enemy:plan(hero)
  local from = rt.nav.nearest(space.spot(self.object), CLEARANCE)
  local to = rt.nav.nearest(space.spot(hero), CLEARANCE)
  self.waypoints = from and to and rt.nav.path(from, to, CLEARANCE) or {}
  self.replan = PLANNING_GAP
end

---@param hero retrace.Object
---@param is_in_sight boolean
---@return retrace.Vec direction
function Enemy:steer(hero, is_in_sight)
  local object = self.object
  local toward = space.offset(object, hero)
  local sway = math.sin(rt.time() * (self.flies and 3 or 0.9) + object.spawn_number)
  if is_in_sight and toward:length() < self.range then
    local retreat = toward:length() < self.range * 0.6 and -0.8 or 0
    return rt.vec(retreat, 0.7 * sway):rotated(toward:angle())
  elseif is_in_sight and self.flies then
    return toward:normalized():rotated(sway)
  end
  if self.replan <= 0 then
    self:plan(hero)
  end
  while self.waypoints[1] and space.distance(object, self.waypoints[1]) < 3 do
    table.remove(self.waypoints, 1)
  end
  return space.offset(object, self.waypoints[1] or hero):normalized()
end

---@param dt number
---@param hero retrace.Object
---@param is_in_sight boolean
function Enemy:attack(dt, hero, is_in_sight)
  if self.pattern then
    if self.pattern:advance(dt, self.object, space.offset(self.object, hero):angle()) then
      self.pattern, self.charge = false, self.reload
    end
  elseif self.attacks[1] and (is_in_sight or self.charge < WARNING_SECONDS) then
    self.charge = self.charge - dt
    if self.charge <= 0 then
      local attacks = self:is_raging() and self.rage or self.attacks
      self.pattern = patterns[attacks[self.attacked % #attacks + 1]]:new()
      self.attacked = self.attacked + 1
    end
  end
end

---@param dt number
function Enemy:update(dt)
  local object = self.object
  local hero = not self.is_asleep and space.nearest("hero", object)
  if not hero then
    return
  end
  self.flash, self.replan = math.max(0, self.flash - dt), self.replan - dt
  local is_in_sight = space.distance(object, hero) < 170 and space.can_see(object, hero)
  self:attack(dt, hero, is_in_sight)
  local is_shooting = self.attacks[1] and self.charge < WARNING_SECONDS
  if object:get("body").type ~= "static" then
    local wish = is_shooting and rt.vec.zero or self:steer(hero, is_in_sight)
    object.velocity = object.velocity:lerp(wish * self.speed, 8 * dt)
  end
  local is_warning = is_shooting and not self.pattern
  object:get("sprite").animation = self.flash > 0 and "5-5" or is_warning and "4-4" or "0-3"
end

function Enemy:draw()
  if self.wounds > 0 and self.size < 12 then
    local x, y = rt.draw.pose(self.object)
    x, y = math.floor(x - self.size), math.floor(y - 2 * self.size - 7)
    rt.draw.rect(x - 1, y - 1, 2 * self.size + 2, 3, look.INK)
    rt.draw.rect(x, y, math.ceil(2 * self.size * (1 - self.wounds / self.health)), 1, look.RED)
  end
end

return Enemy
