-- A behaviour that changes every kind of state at random must be rewound and replayed exactly.
local rt, play = require("retrace"), require("retrace.testing")

local Chaos = rt.behaviour({
  properties = { rate = 0.2 },
  state = { number = 0, text = "", place = rt.vec(0, 0), bag = {}, friend = { type = "object" } },
})
local Passenger = rt.behaviour({ state = { age = 0 } })

function Passenger:update()
  self.age = self.age + 1
end

local function pick(list)
  return list[math.random(#list)]
end

local function is_within(object, ancestor)
  return object ~= nil and (object == ancestor or is_within(object.parent, ancestor))
end

local function toggle(object, name)
  if not object:remove(name) then
    object:add(name)
  end
end

-- stylua: ignore
local DEEDS = {
  function(self) self.number = self.number + math.random() end,
  function(self) self.text = ("é"):rep(math.random(0, 9)) end,
  function(self) self.place = rt.vec(math.random(), -math.random(9), 0.1) end,
  function(self) self.rate = 0.1 + math.random() / 2 end,
  function(self) self.bag[math.random(4)] = { n = math.random(3), inner = {} } end,
  function(self) self.bag[math.random(4)] = nil end,
  function(self) (self.bag[math.random(4)] or self.bag).n = math.random() end,
  function(self) self.bag = { old = self.bag[1], flag = math.random() < 0.5 } end,
  function(self, other) self.friend, self.bag[other] = other, true end,
  function(self) self:after(math.random() / 2, "note", { by = math.random(5) }) end,
  function(self) self:cancel(self:every(0.1, "note", { by = 1 }) - math.random(0, 1)) end,
  function(self, other) self:tween(other, { y = math.random(99) }, 0.2, { ease = "out_back" }) end,
  function() rt.shared("score", { points = 0 }).points = math.random(9) end,
  function() rt.shared("flags", {})["f" .. math.random(3)] = math.random() < 0.5 or nil end,
  function(_, other) other.velocity, other.spin = { math.random(-9, 9), 0, 1 }, math.random() end,
  function(_, other) other:teleport({ math.random(99), math.random(99) }) end,
  function(_, other) other.scale, other.layer = math.random(3), math.random(3) end,
  function(_, other) other.name, other.tags = "n" .. math.random(3), { "all", "t" .. math.random(2) } end,
  function(_, other) other.visible, other.active = math.random() < 0.5, math.random() < 0.9 end,
  function(self, other) other.parent = not is_within(self.object, other) and self.object or nil end,
  function(_, other) toggle(other, "passenger") end,
  function(_, other) toggle(other, "shape") end,
  function(_, other) (other:get("shape") or {}).radius = math.random(9) end,
  function(_, other) (other:get("shape") or {}).size = { math.random(9), 2 } end,
  function(_, other) if rt.count() > 12 then other:destroy() end end,
  function(_, other) if rt.count() < 25 then
    rt.spawn({ tags = { "all" }, parent = math.random() < 0.3 and other or nil, components = { chaos = {} } })
  end end,
}

function Chaos:note(amount)
  self.number = self.number + amount.by
end

function Chaos:update()
  if math.random() < self.rate then
    pick(DEEDS)(self, pick(rt.tagged("all")))
  end
end

describe("rewinding random play", function()
  for seed = 1, 6 do
    it("returns to every earlier hash, and repeats them forwards, with seed " .. seed, function()
      play.define("chaos", Chaos)
      play.define("passenger", Passenger)
      local objects = {}
      for at = 1, 14 do
        objects[at] = { tags = { "all" }, components = { chaos = {} } }
      end
      play.load({ rewind = { seconds = 10 }, objects = objects }, nil, seed)
      local hashes, now = { [0] = play.hash() }, 0
      local function expect_known_state()
        hashes[now] = hashes[now] or play.hash()
        assert.equal(hashes[now], play.hash(), "at time " .. now)
      end
      for round, speed in ipairs({ 1, 3, 7, 1 }) do
        for _ = 1, 40 + 10 * round do
          play.step()
          now = now + 1
          expect_known_state()
        end
        rt.rewind.start(speed)
        for _ = 1, math.ceil(20 * round / speed) do
          play.step()
          now = math.max(0, now - speed)
          expect_known_state()
        end
        rt.rewind.stop()
      end
      assert.are_not.equal(hashes[0], hashes[now])
    end)
  end
end)
