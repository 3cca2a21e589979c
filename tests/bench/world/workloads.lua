-- The workloads of bench.lua. Each is a spec, for the sake of `play`, and runs in its own process.
-- luacheck: std +busted
local rt, play = require("retrace"), require("retrace.testing")

local COUNT, WARM_TICKS, TICKS, HASHES = 10000, 10, 300, 20

local function walk(self, dt)
  local step = self.pace * dt
  self.object.x, self.walked = self.object.x + self.way * step, self.walked + step
  if self.walked > 150 then
    self.way, self.walked = -self.way, 0
  end
end

local function post_guards(options)
  local state = { walked = 0, way = 1, pack = options.pack }
  local Guard = rt.behaviour({ properties = { pace = 0 }, state = state })
  Guard.update = not options.is_idle and walk or nil
  local Post = rt.behaviour({})
  function Post.start()
    for at = 1, COUNT do
      local components = { shape = { radius = 4 }, guard = { pace = 40 + at % 90 } }
      rt.spawn({ position = { at % 1000, at % 700 }, components = components })
    end
  end
  play.define("guard", Guard)
  play.define("post", Post)
  play.load({ rewind = options.rewind, objects = { { components = { post = {} } } } })
  play.step(WARM_TICKS)
end

local function milliseconds(work, ...)
  local began = os.clock()
  work(...)
  return (os.clock() - began) * 1000
end

local function rewind(options)
  options.rewind = { megabytes = 100 }
  post_guards(options)
  print("ms_a_tick=" .. milliseconds(play.step, TICKS) / TICKS)
  print("megabytes_a_second=" .. rt.stats().rewind_bytes / 1e6 / rt.rewind.available())
end

it("walking", function()
  rewind({})
end)

it("laden", function()
  rewind({ pack = { type = "table", default = { coins = 1, maps = 2, food = { "a", "b", "c" } } } })
end)

it("idle", function()
  rewind({ is_idle = true })
end)

it("save", function()
  post_guards({})
  local hash = play.hash()
  print("write_ms=" .. milliseconds(function()
    assert(rt.save.write("slot"))
  end))
  print("hash_ms=" .. milliseconds(function()
    for _ = 1, HASHES do
      assert.equal(hash, play.hash())
    end
  end) / HASHES)
  print("load_ms=" .. milliseconds(function()
    assert(rt.save.load("slot"))
    play.step()
  end))
  assert.equal(COUNT + 1, rt.count())
end)
