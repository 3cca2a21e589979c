local log = require("retrace.base.log")
local rt, play = require("retrace"), require("retrace.testing")
local studio = require("tests.spec.graphics.studio")

local TAGS = {
  { name = "walk", from = 0, to = 2, direction = "forward" },
  { name = "hit", from = 1, to = 3, direction = "pingpong", ["repeat"] = "2" },
}

local project, events

local function start(sprite, fields, rewind)
  local Listener = rt.behaviour({})
  function Listener.on_animation_end(_, name)
    table.insert(events, ("end %s %d"):format(name, rt.tick()))
  end
  function Listener.on_animation_loop(_, name)
    table.insert(events, ("loop %s %d"):format(name, rt.tick()))
  end
  play.define("listener", Listener)
  local object = fields or {}
  sprite.image = sprite.image or "hero.json"
  object.name, object.components = "hero", { sprite = sprite, listener = {} }
  play.load({ objects = { object }, rewind = rewind })
  return rt.find("hero"):get("sprite")
end

-- The frame now and after each further tick, a digit for each.
local function watch(sprite, count)
  local frames = tostring(sprite:current_frame())
  for _ = 2, count do
    play.step()
    frames = frames .. sprite:current_frame()
  end
  return frames
end

describe("an animation", function()
  before_each(function()
    events = {}
    project = studio.open({
      ["assets/hero.png"] = studio.png("rgbw"),
      ["assets/hero.json"] = studio.export("hero.png", { 50, 100, 50, 50 }, TAGS),
    })
  end)
  after_each(studio.close)

  it("is heard by a behaviour that is added in the tick of its end", function()
    local sprite = { image = "hero.json", animation = "walk" }
    start(sprite)
    play.step(60)
    local first_loop = tonumber(events[1]:match("%d+$")) - (rt.tick() - 60)
    local Late, Adder = rt.behaviour({}), rt.behaviour({ state = { ticks = 0 } })
    function Late.on_animation_loop(_, name)
      table.insert(events, name)
    end
    function Adder:update()
      self.ticks = self.ticks + 1
      if self.ticks == first_loop then
        self.object:add("late")
      end
    end
    play.define("late", Late)
    play.define("adder", Adder)
    for _ = 1, 2 do -- as the first of its kind, and not
      events = {}
      play.load({ objects = { { components = { sprite = sprite, adder = {} } } } })
      play.step(first_loop)
      assert.same({ "walk" }, events)
    end
  end)

  it("gives each frame its own time, and loops", function()
    assert.equal("0001111112220001", watch(start({ animation = "walk" }), 16))
    assert.same({ "loop walk 12" }, events)
  end)

  it("ends once, after its tag's repeats, and holds its last frame", function()
    local sprite = start({ animation = "hit" })
    assert.equal("111111222333222111111", watch(sprite, 21))
    assert.is_false(sprite:finished())
    assert.equal("1111111111", watch(sprite, 10))
    assert.is_true(sprite:finished())
    assert.same({ "end hit 21" }, events)
  end)

  it("goes on when it is set again, and starts over with play", function()
    local sprite = start({ animation = "walk" })
    play.step(4)
    sprite.animation = "walk"
    assert.equal(1, sprite:current_frame())
    sprite:play("walk", 1)
    assert.equal("00011111122222222", watch(sprite, 17))
    assert.same({ "end walk 16" }, events)
  end)

  it("changes speed without a jump", function()
    local sprite = start({ animation = "walk" })
    play.step(3)
    sprite.speed = 0
    assert.equal("1111111111", watch(sprite, 10))
    sprite.speed = 3
    assert.equal("1120", watch(sprite, 4))
  end)

  it("plays a range of a grid, either way", function()
    local sprite = start({ image = "hero.png", columns = 4, fps = 30, animation = "3-1" })
    assert.equal("33221133", watch(sprite, 8))
  end)

  it("is all the frames of an export that has no tags", function()
    project:write("assets/plain.json", studio.export("hero.png", { 50, 50 }))
    assert.equal("0001110", watch(start({ image = "plain.json" }), 7))
    assert.equal("0000000", watch(start({}), 7))
  end)

  it("waits while its object is inactive or paused, unless it runs paused", function()
    local sprite = start({ animation = "walk" })
    rt.find("hero").active = false
    assert.equal("00000", watch(sprite, 5))
    rt.find("hero").active = true
    rt.pause()
    assert.equal("00000", watch(sprite, 5))
    rt.find("hero").runs_paused = true
    assert.equal("0001111112220", watch(sprite, 13))
    assert.equal(1, #events)
  end)

  it("goes back with a rewind, through a change of animation", function()
    local sprite = start({ animation = "walk" }, {}, { seconds = 5 })
    play.step(2)
    local hash = play.hash()
    play.step(2)
    sprite:play("hit")
    play.step(7)
    rt.rewind.start()
    assert.equal("2211111110", watch(sprite, 10))
    assert.equal(hash, play.hash())
    rt.rewind.stop()
    assert.equal("0111111222", watch(sprite, 10))
  end)

  it("plays on through a rewind if its object is timeless", function()
    local sprite = start({ animation = "walk" }, { timeless = true }, { seconds = 5 })
    play.step(12)
    rt.rewind.start(2)
    assert.equal("0001111112220", watch(sprite, 13))
  end)

  it("follows an edit to its tag", function()
    local sprite = start({ animation = "walk" })
    local moved = { { name = "walk", from = 2, to = 3, direction = "reverse" } }
    project:change("assets/hero.json", studio.export("hero.png", { 50, 50, 50, 50 }, moved))
    assert.equal("3332223", watch(sprite, 7))
  end)

  it("that does not exist is named, with the nearest that does", function()
    local note = stub(log, "note")
    finally(function()
      note:revert()
    end)
    local sprite = start({ animation = "wlak" })
    play.step(2)
    assert.stub(note).was_called(1)
    assert.matches(
      'hero.json: unknown animation "wlak"; did you mean "walk"',
      note.calls[1].vals[1]
    )
    studio.assert_raises(function()
      sprite:play("hitt")
    end, 'animation_spec.lua:%d+: .*did you mean "hit"')
  end)
end)
