-- Walks with the arrows. P plants, H changes something of every kind that a save holds, and K saves.
local rt = require("retrace")

local Farmer = rt.behaviour({
  properties = { speed = 60, cart = { type = "object" } },
  state = {
    visits = 0,
    planted = 0,
    chimes = 0,
    bell = "",
    mood = "idle",
    home = rt.vec(0, 0),
    favourite = false,
    basket = {},
    loaded_version = 0,
  },
})

function Farmer:start()
  self.visits = rt.save.get("visits", 0) + 1
  rt.save.set("visits", self.visits)
end

function Farmer:update(dt)
  self.object.x = self.object.x + rt.input.axis("move_left", "move_right") * self.speed * dt
  if rt.input.pressed("plant") then
    self.planted = self.planted + 1
    rt.spawn({ prefab = "apple", name = "seedling", position = rt.input.pointer() })
  elseif rt.input.pressed("h") then
    self:change_the_scene()
    self:change_the_map()
    self:spawn_things()
    self:start_timers()
  elseif rt.input.pressed("k") then
    assert(rt.save.write("orchard", { version = 3, info = { title = "Été" } }))
    assert(rt.save.write("light", { objects = false }))
    assert(rt.save.set("best", { seconds = 41.5, names = { "Ada", "Bo" } }))
  end
end

function Farmer:change_the_scene()
  self.mood, self.home, self.speed = "busy", rt.vec(1, 2, 3), 90
  self.cart:send("bump")
  self.cart:child("wheel"):send("bump")
  self.cart:child("flag"):get("text").text = "full"
  rt.find("barrow"):child("wheel"):destroy()
  rt.find("weed"):destroy()
  rt.find("scarecrow"):remove("counter")
  rt.find("lamp"):add("counter", { step = 7 }):bump()
  rt.find("lamp").tags = { "lit" }
  rt.tagged("nameless")[1]:get("counter").count = 30
  for _, object in ipairs(rt.having("counter")) do
    if object.name == "post" then
      object:get("counter").count = object.x
    end
  end
  local ledger = rt.shared("ledger")
  ledger.coins, ledger.sold, ledger.by_day = 12, { "pear", "plum" }, { [3] = true, [10] = false }
end

function Farmer:change_the_map()
  local map = rt.find("field"):get("tilemap")
  map:markers(1)[1].object:destroy()
  self.favourite = map:markers(3)[1].object
  self.favourite.y = 75
  rt.find("well"):send("bump")
end

function Farmer:spawn_things()
  local wagon = rt.spawn({ prefab = "cart", name = "wagon", position = { 350, 250 } })
  wagon:child("wheel"):get("counter").count = 9
  local stone = rt.spawn({ name = "stone", components = { shape = { radius = 4 } } })
  stone.parent = self.cart
  self.basket = { wagon = wagon, weights = { 1.5, 2.25 }, spot = rt.vec(4, 5) }
end

function Farmer:start_timers()
  self:after(2, "ring", "supper")
  self:every(1, "chime")
  self:tween(rt.find("lamp"), { x = 120 }, 2)
end

function Farmer:ring(reason)
  self.bell = reason
end

function Farmer:chime()
  self.chimes = self.chimes + 1
end

function Farmer:on_load(version)
  self.loaded_version = version
end

return Farmer
