-- The workloads of bench.lua. Each is a spec, for the sake of `play`, and runs in its own process.
-- luacheck: std +busted
local rt, play = require("retrace"), require("retrace.testing")

local COUNT, WARM_UP, ROUNDS = 10000, 10, 30
local WAY = rt.vec(1, 0.7)

---Fills a scene with objects that each have a shape and a script.
---@param options {state: table?, update: function?, rewind: table?, components: table?}
local function populate(options)
  local Actor = rt.behaviour({ state = options.state })
  Actor.update = options.update
  play.define("actor", Actor)
  play.load({ rewind = options.rewind, objects = {} })
  local components = options.components or {}
  components.shape, components.actor = { radius = 4 }, {}
  for at = 1, COUNT do
    rt.spawn({ position = { at * 7919 % 3607, at * 104729 % 2039 }, components = components })
  end
end

local function case(name, work, options)
  it(name, function()
    populate(options)
    local began
    for round = 1, WARM_UP + ROUNDS do
      began = round == WARM_UP + 1 and os.clock() or began
      work()
    end
    print("ms=" .. (os.clock() - began) * 1000 / ROUNDS)
  end)
end

local function rewound(name, value, update)
  local state = { value = type(value) == "table" and { type = "table", default = value } or value }
  case(name, play.step, { rewind = {}, state = state, update = update })
end

rewound("rewind_number", 0, function(self)
  self.object.x, self.value = self.object.x + 1, self.value + 1
end)
rewound("rewind_vec", rt.vec(0, 0), function(self)
  self.object.x, self.value = self.object.x + 1, self.value + WAY
end)
rewound("rewind_table", { coins = 0, food = { "a", "b" } }, function(self)
  self.object.x, self.value.coins = self.object.x + 1, self.value.coins + 1
end)

local function rays(name, range, radius)
  case(name, play.step, {
    components = { body = { type = "static" } },
    update = function(self)
      rt.physics.ray(self.object.position, WAY, range, { ignore = self.object, radius = radius })
    end,
  })
end

rays("ray_short", 100, 0)
rays("ray_long", 10000, 0)
rays("ray_wide", 10000, 3)

local sprite = { image = "fonts/retrace_pixel.png", columns = 2, animation = "all" }
case("sprites_animated", function()
  play.step(60)
end, { components = { sprite = sprite } })

case("hash_plain", play.hash, { state = { value = 0 } })
case("hash_bodies", play.hash, { components = { body = { type = "static", hits = { "a" } } } })
case("hash_tables", play.hash, {
  state = { value = { type = "table", default = { coins = 0, food = { "a", "b" } } } },
})
