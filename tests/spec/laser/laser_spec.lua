local rt, play = require("retrace"), require("retrace.testing")

local ORIGIN, RIGHT, UPRIGHT = rt.vec(0, 0), rt.vec(1, 0), math.pi / 2

local function optic(kind, x, y, angle, more)
  local components = { shape = { length = 40 }, optic = { kind = kind } }
  for name, properties in pairs(more or {}) do
    components[name] = properties
  end
  return rt.spawn({ position = { x, y }, angle = angle or UPRIGHT, components = components })
end

local function custom(x, route)
  local name, behaviour = "router_" .. x, rt.behaviour({})
  behaviour.route_beam = route
  play.define(name, behaviour)
  return optic("custom", x, 0, UPRIGHT, { [name] = {} })
end

local function assert_at(x, y, point)
  assert.near(x, point.x, 1e-3)
  assert.near(y, point.y, 1e-3)
end

describe("lasers", function()
  before_each(function()
    play.load({ objects = {} })
  end)

  describe("rt.laser.cast", function()
    it("gives the nearest optic of any kind, with a normal that faces the ray", function()
      optic("wall", 200, 0)
      local glass = optic("glass", 100, 0)
      local hit = rt.laser.cast({ 0, 0 }, { 5, 0 })
      assert.equal(glass, hit.object)
      assert.near(100, hit.distance, 1e-4)
      assert_at(100, 0, hit.point)
      assert_at(-1, 0, hit.normal)
      assert.is_nil(rt.laser.cast(ORIGIN, RIGHT, 99))
      assert.near(100, rt.laser.cast(hit.point, RIGHT).distance, 1e-4)
    end)

    it("sees every change made earlier in the tick", function()
      local wall = optic("wall", 100, 0)
      local function distance()
        local hit = rt.laser.cast(ORIGIN, RIGHT)
        return hit and math.floor(hit.distance + 0.5)
      end
      wall.x = 150
      assert.equal(150, distance())
      wall:get("shape").radius = 30
      assert.equal(120, distance())
      wall.scale = 2
      assert.equal(90, distance())
      wall:get("optic").enabled = false
      assert.is_nil(distance())
      wall:get("optic").enabled = true
      wall.active = false
      assert.is_nil(distance())
      wall.active, wall.visible = true, false
      assert.equal(90, distance())
      wall:destroy()
      assert.is_nil(distance())
    end)

    it("rejects a ray that means nothing, at the caller's line", function()
      local _, message = pcall(function()
        rt.laser.cast(ORIGIN, { 0, 0, 1 })
      end)
      assert.matches("laser_spec.lua:%d+: rt.laser.cast: the direction is zero", message)
      assert.error_matches(function()
        rt.laser.trace(ORIGIN, ORIGIN)
      end, "direction is zero")
      assert.error_matches(function()
        rt.laser.cast({ 0 / 0, 0 }, RIGHT)
      end, "origin")
      assert.error_matches(function()
        rt.laser.cast(ORIGIN, RIGHT, -1)
      end, "range")
      assert.error_matches(function()
        rt.laser.trace(ORIGIN, RIGHT, { max_segment = 3 })
      end, 'did you mean "max_segments"')
      assert.error_matches(function()
        rt.laser.trace(ORIGIN, RIGHT, { max_segments = 0 })
      end, "trace: max_segments: ")
      assert.error_matches(function()
        rt.laser.trace(ORIGIN, RIGHT, { range = math.huge })
      end, "give a finite one")
    end)
  end)

  describe("rt.laser.trace", function()
    it("lists the runs breadth first", function()
      local glass = optic("glass", 50, 0)
      local splitter = optic("splitter", 100, 0, -math.pi / 4)
      local mirror = optic("mirror", 200, 0, math.pi / 4)
      local wall = optic("wall", 100, -80, 0)
      local runs = rt.laser.trace(ORIGIN, RIGHT, { range = 500 })
      assert.equal(4, #runs)
      assert.equal(splitter, runs[1].object)
      assert.equal(glass, runs[1].through[1])
      assert.equal(mirror, runs[2].object)
      assert.equal(wall, runs[3].object)
      assert.is_nil(runs[4].object)
      assert_at(200, 300, runs[4].to)
      assert.equal(2, #rt.laser.trace(ORIGIN, RIGHT, { max_segments = 2 }))
    end)

    it("lets a custom optic pass, move, recolour and stop the beam", function()
      local gate = custom(10, function()
        return "pass"
      end)
      custom(20, function(_, hit)
        return { { origin = { 300, 0 }, direction = hit.direction, color = "#00ff00" } }
      end)
      local seen
      local sink = custom(400, function(_, hit)
        seen = hit
        return "stop"
      end)
      local runs = rt.laser.trace(ORIGIN, RIGHT)
      assert.equal(2, #runs)
      assert.equal(gate, runs[1].through[1])
      assert_at(300, 0, runs[2].from)
      assert.equal(sink, runs[2].object)
      assert.same({ 0, 1, 0, 1 }, { unpack(seen.color) })
    end)

    it("ends a loop of portals", function()
      custom(100, function(_, hit)
        return { { origin = ORIGIN, direction = hit.direction, color = { 1, 0, 0 } } }
      end)
      assert.equal(2, #rt.laser.trace(ORIGIN, RIGHT, { range = 1e9 }))
    end)

    it("lets route_beam trace and cast for itself", function()
      optic("mirror", 100, 200, 0)
      custom(100, function(_, hit)
        local probe = rt.laser.trace({ 100, 50 }, { 0, 1 }, { range = 200 })
        local ahead = rt.laser.cast(hit.point, hit.direction)
        return #probe == 2 and not ahead and { { direction = { 1, 1 } } } or "stop"
      end)
      local runs = rt.laser.trace(ORIGIN, RIGHT, { range = 100 + 10 * math.sqrt(2) })
      assert_at(100, 0, runs[1].to)
      assert_at(110, 10, runs[2].to)
    end)

    it("names a route_beam that gives a bad answer or never ends", function()
      custom(100, function()
        return { direction = RIGHT }
      end)
      assert.error_matches(function()
        rt.laser.trace(ORIGIN, RIGHT)
      end, "router_100:route_beam.*a list of")
      custom(50, function()
        rt.laser.trace(ORIGIN, RIGHT)
      end)
      assert.error_matches(function()
        rt.laser.trace(ORIGIN, RIGHT)
      end, "16 deep")
    end)
  end)

  describe("the laser behaviour", function()
    local events, emitter, glass

    before_each(function()
      events = {}
      local Sensor = rt.behaviour({})
      function Sensor:on_beam_enter(hit)
        assert.equal(self.object, hit.object)
        table.insert(events, ("enter %.0f"):format(hit.point.x))
      end
      function Sensor:on_beam_exit(laser)
        assert.equal(emitter, laser)
        table.insert(events, ("exit %.0f"):format(self.object.x))
      end
      play.define("sensor", Sensor)
      emitter = optic("wall", 0, 0, 0, { laser = {}, shape = { radius = 20 } })
      glass = optic("glass", 100, 0, UPRIGHT, { sensor = {} })
      optic("mirror", 200, 0, UPRIGHT, { sensor = {} })
    end)

    it("starts clear of its own optic, and can be hit on the way back", function()
      local runs = emitter:get("laser"):runs()
      assert.equal(emitter, runs[2].object)
      assert_at(20, 0, runs[2].to)
      assert.same({}, events)
    end)

    it("tells each optic once when it starts and stops touching it", function()
      play.step(3)
      glass.y = 100
      play.step(3)
      assert.same({ "enter 100", "enter 200", "exit 100" }, events)
    end)

    it("keeps shining through a pause", function()
      play.step()
      rt.pause(true)
      play.step(3)
      rt.pause(false)
      play.step(3)
      assert.same({ "enter 100", "enter 200" }, events)
    end)

    it("knows what it was touching after a rewind", function()
      play.load({ rewind = { seconds = 5 }, objects = {} })
      emitter = optic("wall", 0, 0, 0, { laser = {} })
      glass = optic("glass", 100, 0, UPRIGHT, { sensor = {} })
      play.step(5)
      local hash = play.hash()
      glass:destroy()
      play.step(5)
      rt.rewind.start()
      play.step(5)
      assert.equal(hash, play.hash())
      rt.rewind.stop()
      play.step(5)
      assert.equal(glass, rt.laser.cast({ 50, 0 }, RIGHT).object)
      assert.same({ "enter 100" }, events)
    end)

    local ways_to_stop = {
      ["turned off"] = function()
        emitter:get("laser").firing = false
      end,
      disabled = function()
        emitter:get("laser").enabled = false
      end,
      deactivated = function()
        emitter.active = false
      end,
      destroyed = function()
        emitter:destroy()
      end,
    }
    for way, stop in pairs(ways_to_stop) do
      it("tells its optics when it is " .. way, function()
        play.step()
        stop()
        play.step(2)
        assert.same({ "enter 100", "enter 200", "exit 100", "exit 200" }, events)
      end)
    end
  end)
end)
