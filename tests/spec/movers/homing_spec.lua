local rt, play = require("retrace"), require("retrace.testing")

local function load(target_position, properties, more)
  local components = more or {}
  components.homing = properties
  properties.target = "prey"
  play.load({
    objects = {
      { name = "prey", position = target_position },
      { name = "hunter", position = { 100, 100 }, components = components },
    },
  })
  return rt.find("hunter"), rt.find("prey")
end

describe("homing", function()
  it("closes at its speed and faces its motion", function()
    local hunter = load({ 400, 500 }, { speed = 100, face_offset = 1 })
    play.step(60)
    assert.near(0, hunter.position:distance({ 160, 180 }), 1e-3)
    assert.near(math.atan2(4, 3) + 1, hunter.angle, 1e-5)
  end)

  it("closes by its velocity under a mirrored, turned and scaled parent", function()
    local homing = { target = "prey", speed = 100, mode = "velocity" }
    local child = { name = "hunter", components = { homing = homing } }
    play.load({
      objects = {
        { name = "prey", position = { 300, 400 } },
        { name = "parent", angle = 1, scale = { -2, 1 }, children = { child } },
      },
    })
    play.step(60)
    assert.near(0, rt.find("parent"):child("hunter").world_position:distance({ 60, 80 }), 0.01)
  end)

  it("keeps coming when level with the target on one axis", function()
    for _, target in ipairs({ { 100, -200 }, { -200, 100 } }) do
      local hunter, prey = load(target, {})
      play.step(60)
      assert.near(100, hunter.position:distance(prey.position), 1e-3)
    end
  end)

  for _, properties in ipairs({
    {},
    { stop_distance = 33.3 },
    { mode = "velocity" },
    { turn_rate = 20, stop_distance = 5 },
  }) do
    it("arrives and holds still: " .. rt.json.encode(properties):gsub("%s+", " "), function()
      local hunter, prey = load({ 217.3, 31.9 }, properties)
      local stop_distance = properties.stop_distance or 0
      for _ = 1, 60 do
        play.step()
        assert.is_true(hunter.position:distance(prey.position) > stop_distance - 1e-4)
      end
      local position, angle = hunter.position, hunter.angle
      assert.near(stop_distance, position:distance(prey.position), 1e-4)
      play.step(7)
      assert.equal(position, hunter.position)
      assert.equal(angle, hunter.angle)
    end)
  end

  it("stays as it is on top of its target", function()
    local hunter = load({ 100, 100 }, {})
    play.step(3)
    assert.equal(rt.vec(100, 100), hunter.position)
    assert.equal(0, hunter.angle)
  end)

  it("flies straight on when its target is destroyed", function()
    local hunter, prey = load({ 400, 500 }, { speed = 100, face = false })
    play.step(30)
    prey:destroy()
    play.step(570)
    assert.near(0, hunter.position:distance({ 700, 900 }), 0.02)
    assert.equal(0, hunter.angle)
  end)

  it("follows the pointer, and leaves z alone", function()
    local hunter = load({ 0, 0 }, { follow = "pointer", speed = 6000 })
    hunter.z = 30
    play.point(640, 200)
    play.step(10)
    assert.equal(rt.vec(640, 200, 30), hunter.position)
  end)

  it("turns no faster than turn_rate, at full speed, and the short way round", function()
    local hunter = load({ -5000, 90 }, { turn_rate = 1.5 })
    for tick = 1, 60 do
      local before = hunter.position
      play.step()
      assert.near(-1.5 * tick / 60, hunter.angle, 1e-6)
      assert.near(
        0,
        (before + rt.vec.from_angle(hunter.angle) * 200 / 60):distance(hunter.position),
        1e-4
      )
    end
  end)

  it("does not wrap its angle while its target circles it", function()
    local hunter, prey = load({ 0, 0 }, { speed = 0 })
    for tick = 1, 100 do
      prey.position = hunter.position + rt.vec.from_angle(0.1 * tick) * 300
      play.step()
    end
    assert.near(10, hunter.angle, 1e-4)
  end)

  it("chases in world space from under a turned parent", function()
    local hunter, prey = load({ 400, 500 }, { speed = 600 })
    hunter.parent = rt.spawn({ position = { 50, -20 }, angle = 2, scale = { 2, 2 } })
    local distance = hunter.world_position:distance(prey.position)
    play.step(10)
    assert.near(distance - 100, hunter.world_position:distance(prey.position), 1e-2)
  end)

  it("is stopped by a wall in velocity mode", function()
    local hunter = load({ 500, 100 }, { mode = "velocity" }, { shape = { radius = 10 }, body = {} })
    rt.spawn({
      position = { 300, 100 },
      components = { shape = { size = { 20, 400 } }, body = { type = "static" } },
    })
    play.step(120)
    assert.near(280, hunter.x, 4)
  end)

  for _, face in ipairs({ true, false }) do
    it("resumes a missile's curve after a Recall, with face " .. tostring(face), function()
      local hunter = load({ -500, 90 }, { turn_rate = 2, face = face }, { history = {} })
      play.step(30)
      local next_position = hunter.position
      play.step(40)
      hunter:recall()
      play.step(41)
      hunter:stop_recall()
      play.step()
      assert.near(0, next_position:distance(hunter.position), face and 1e-4 or 0.2)
    end)
  end
end)
