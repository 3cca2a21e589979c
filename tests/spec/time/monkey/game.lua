-- A game that calls the public API at random, in a generated level, with classes in its state.
local define = require("tests.spec.support.define")
local rt = require("retrace")

local Item = {}
Item.__index = Item

function Item.new(charge)
  return setmetatable({ charge = charge }, Item)
end

local Wand = setmetatable({}, Item)
Wand.__index = Wand

local function pick(list)
  return list[math.random(math.max(1, #list))]
end

local function point()
  return rt.vec(math.random(0, 400), math.random(0, 300))
end

local BODY_TYPES = { "dynamic", "kinematic", "static" }

local LAYOUT = {
  columns = 40,
  rows = 20,
  tile_size = 16,
  tilesets = { "maps/clockwork/iron.png" },
  layers = { { name = "rock", solid = true } },
}

local EXTRAS = {
  { "history", { seconds = 2 } },
  { "optic", { kind = "mirror" } },
  { "obstacle", {} },
  { "text", { text = "hi" } },
  { "particles", { rate = 5 } },
  { "oscillator", {} },
  { "laser", {} },
  { "critter", {} },
}

local function spawn()
  local shape =
    pick({ { radius = 8 }, { size = { 20, 12 } }, { points = { { 0, 0 }, { 19, 0 }, { 0, 17 } } } })
  local components = { shape = shape, critter = { speed = math.random(50) } }
  components.body = math.random() < 0.7 and { type = pick(BODY_TYPES), height = pick({ 0, 10 }) }
    or nil
  local children = math.random() < 0.2 and { { name = "tail", position = { 9, 0 } } } or nil
  local name = pick({ "rock", "gem", "bat" })
  return rt.spawn({
    name = name,
    tags = { "toy" },
    position = point(),
    components = components,
    children = children,
  })
end

-- Each is given the monkey, and two of its toys.
local ACTIONS = {
  spawn,
  spawn,
  function(_, toy)
    toy:destroy()
  end,
  function(_, toy)
    toy.velocity, toy.spin = point() - rt.vec(200, 150), math.random()
  end,
  function(_, toy)
    toy:teleport(point())
    toy.angle, toy.z, toy.scale = math.random(), math.random(0, 20), pick({ 1, 2, rt.vec(-1, 1) })
  end,
  function(_, toy)
    toy.name, toy.layer, toy.tags =
      pick({ "rock", "gem" }), math.random(3), { "toy", pick({ "a", "b" }) }
    toy.visible, toy.active = math.random() < 0.8, math.random() < 0.8
  end,
  function(_, toy, other)
    pcall(function()
      toy.parent = not toy.parent and not toy:get("body") and other or nil
    end)
  end,
  function(_, toy)
    local extra = pick(EXTRAS)
    if not toy:remove(extra[1]) then
      toy:add(extra[1], extra[2])
    end
  end,
  function(_, toy)
    local body = toy:get("body")
    if body then
      body.type, body.sensor, body.group = pick(BODY_TYPES), math.random() < 0.2, pick({ "a", "b" })
      rt.physics.impulse(toy, point() / 10)
    end
  end,
  function(_, toy, other)
    local name = pick({ "pivot", "spring", "rope", "weld" })
    if toy ~= other and toy:get("body") and other:get("body") and not toy:remove(name) then
      toy:add(name, { other = other })
    end
  end,
  function(_, toy)
    toy:get("shape").radius, toy:get("shape").color =
      math.random(4, 12), pick({ "#f00", "#00ff00" })
  end,
  function(_, toy)
    return toy:recalling() and toy:stop_recall() or toy:recall(pick({ 0.5, 2 }))
  end,
  function(self, toy)
    self:tween(toy, { y = math.random(300) }, math.random(), { ease = "out" })
    self:tween(pick(self.bag), { charge = math.random(9) }, 0.3)
  end,
  function(self, toy)
    self:cancel(self.timer)
    self.timer = self:every(math.random() / 5, "ring", 3)
    self:after(math.random(), "ring", toy)
  end,
  function(self, toy)
    local item = setmetatable(Item.new(math.random(9)), pick({ Item, Wand, { __index = Wand } }))
    item.next, item.owner, self.bag[math.random(#self.bag + 1)] = pick(self.bag), toy, item
    self.marks[item] = true
  end,
  function(self)
    for item in pairs(self.marks) do
      self.sum, self.marks[item] = (self.sum * 3 + item.charge) % 1000, math.random() < 0.7 or nil
    end
    pick(self.bag).next = pick(self.bag)
    setmetatable(pick(self.bag), Wand)
  end,
  function(self, toy)
    local run = rt.shared("run", { score = 0, best = false })
    run.score, run.best, self.friend = run.score + 1, pick(self.bag), toy:get("critter") or false
  end,
  function(_, toy)
    rt.camera.follow(toy)
    rt.camera.zoom = 1 + math.random()
    rt.camera.shake(3)
    rt.physics.set_gravity(rt.vec(0, math.random(0, 400), -200))
  end,
  function(self)
    local hit = rt.physics.ray(point(), { 1, 0.3 })
    local path = rt.nav.path(point(), point(), 2)
    self.seen = { hit = hit and hit.object, near = #rt.physics.in_circle(point(), 60), way = path }
    self.seen.beam, self.seen.under = #rt.laser.trace(point(), { 1, 1 }), rt.objects_at(point())[1]
    rt.audio.play("sounds/jump.wav")
  end,
  function()
    rt.find("ground")
      :get("tilemap")
      :set_tile(math.random(0, 39), math.random(0, 19), math.random() < 0.6 and 0 or nil)
  end,
}

local function define_behaviours()
  define("critter", {
    properties = { speed = 10 },
    state = { age = 0, bumps = 0, item = Item.new(1) },
    start = function(self)
      self.age = math.random()
    end,
    update = function(self, dt)
      self.age, self.item.charge = self.age + dt, self.item.charge + 1
      self.object.x = self.object.x + rt.input.axis("left", "right") * self.speed * dt
    end,
    on_contact = function(self)
      self.bumps = self.bumps + 1
    end,
  })
  define("monkey", {
    state = { bag = {}, marks = {}, seen = {}, sum = 0, timer = 0, friend = false },
    start = function(self)
      self.bag[1] = Item.new(1)
      local map = rt.spawn({ name = "ground", components = { tilemap = { layout = LAYOUT } } })
      map:get("tilemap"):fill(0, 18, 40, 2, function()
        return math.random() < 0.8 and 0 or nil
      end)
      for _ = 1, math.random(6, 12) do
        spawn()
      end
    end,
    ring = function(self)
      self.sum = self.sum + 1
    end,
    update = function(self)
      for _ = 1, 2 do
        local toy, other = pick(rt.tagged("toy")), pick(rt.tagged("toy"))
        pick(toy and ACTIONS or { spawn })(self, toy, other)
      end
    end,
  })
end

local floor = { shape = { size = { 900, 20 } }, body = { type = "static" } }
local field = { shape = { size = { 800, 600 }, visible = false }, walkable = {} }

return {
  define = define_behaviours,
  scene = {
    gravity = { 0, 300 },
    rewind = true,
    objects = {
      { name = "monkey", components = { monkey = {} } },
      { position = { 200, 320 }, components = floor },
      { position = { 200, 150 }, components = field },
    },
  },
}
