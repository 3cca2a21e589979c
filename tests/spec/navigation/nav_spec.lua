local rt, play = require("retrace"), require("retrace.testing")

local function box(role, left, top, width, height, name)
  return {
    name = name,
    position = { left + width / 2, top + height / 2 },
    components = { shape = { size = { width, height } }, [role] = {} },
  }
end

local function length_of(path)
  local length = 0
  for at = 2, #path do
    length = length + path[at]:distance(path[at - 1])
  end
  return length
end

describe("rt.nav", function()
  local WEST, EAST = rt.vec(100, 200), rt.vec(500, 200)

  before_each(function()
    play.load({
      rewind = { seconds = 1 },
      objects = { box("walkable", 0, 0, 600, 400), box("obstacle", 250, 150, 100, 250, "rock") },
    })
  end)

  it("heeds a passing obstacle only within an agent's sight", function()
    local agent, rock = rt.spawn({ position = WEST }), rt.find("rock")
    local function check(sight, is_heeded)
      assert.equal(is_heeded and 4 or 2, #rt.nav.path(WEST, EAST, 10, agent, sight))
      assert.equal(is_heeded, not rt.nav.is_clear(WEST, EAST, 10, agent, sight))
      assert.equal(is_heeded, rt.nav.nearest(rock.position, 10, agent, sight) ~= rock.position)
      assert.equal(is_heeded, rt.nav.revision(agent, sight) == rt.nav.revision())
    end
    check(0, true)
    rock:get("obstacle").passing = true
    check(nil, true)
    check(149, false)
    check(151, true)
    agent.position = rock.position
    check(1, true)
    check(0, false)
    assert.error_matches(function()
      rt.nav.path(WEST, EAST, 10, nil, 50)
    end, "agent: expected an object")
    assert.error_matches(function()
      rt.nav.revision(agent, -1)
    end, "sight: expected a number of at least 0")
  end)

  it("gives the corners of the shortest path, both ends included", function()
    local expected = { WEST, rt.vec(240, 140), rt.vec(360, 140), EAST }
    assert.same(expected, rt.nav.path({ 100, 200, 7 }, EAST, 10))
  end)

  it("gives nil for an end that is off the mesh, or too narrow a gap", function()
    assert.is_nil(rt.nav.path(WEST, { 300, 200 }))
    assert.is_nil(rt.nav.path({ 5, 200 }, EAST, 10))
    assert.is_nil(rt.nav.path(WEST, EAST, 75))
  end)

  it("finds the nearest place to stand", function()
    assert.equal(rt.vec(234, 300), rt.nav.nearest({ 270, 300 }, 16))
    assert.equal(WEST, rt.nav.nearest(WEST))
    assert.is_nil(rt.nav.nearest(WEST, 500))
  end)

  it("sees every change within the tick", function()
    local rock, revision = rt.find("rock"), rt.nav.revision()
    rock.y = 500
    assert.equal(2, #rt.nav.path(WEST, EAST))
    assert.not_equal(revision, rt.nav.revision())
    rock:get("shape").size = { 10, 2000 }
    assert.is_nil(rt.nav.path(WEST, EAST))
    rock:get("obstacle").enabled = false
    assert.equal(2, #rt.nav.path(WEST, EAST))
    rock:remove("obstacle")
    rock:add("obstacle")
    assert.is_nil(rt.nav.path(WEST, EAST))
    rock:destroy()
    assert.equal(2, #rt.nav.path(WEST, EAST))
  end)

  it("goes back with the world", function()
    local revision = rt.nav.revision()
    play.step(2)
    rt.find("rock"):destroy()
    play.step(2)
    rt.rewind.start()
    play.step(4)
    assert.equal(revision, rt.nav.revision())
    assert.equal(4, #rt.nav.path(WEST, EAST))
  end)

  it("refuses a bad point or radius at the caller's line", function()
    local _, message = pcall(function()
      rt.nav.path(WEST, { 0 / 0, 0 })
    end)
    assert.matches("nav_spec.lua:%d+: to: expected a point", message)
    assert.error_matches(function()
      rt.nav.nearest(WEST, -1)
    end, "radius: expected a number of at least 0, got %-1")
  end)
end)

describe("on real game maps, rt.nav", function()
  local samples = os.getenv("RETRACE_SAMPLES")
  if not samples then
    pending("finds every optimal length (skipped: RETRACE_SAMPLES is not set)")
    return
  end
  for _, name in ipairs({ "arena", "den312d", "den520d" }) do
    it("finds every optimal length in " .. name, function()
      local map = assert(rt.json.read(("%s/navigation/%s.json"):format(samples, name)))
      local objects = { box("walkable", 0, 0, map.width, map.height) }
      for _, wall in ipairs(map.walls) do
        objects[#objects + 1] = box("obstacle", unpack(wall))
      end
      play.load({ objects = objects })
      assert.is_true(#map.cases > 0)
      for _, case in ipairs(map.cases) do
        assert.near(case.length, length_of(rt.nav.path(case.from, case.to)), case.length * 1e-8)
      end
    end)
  end
end)
