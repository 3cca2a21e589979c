local rt, play = require("retrace"), require("retrace.testing")

local TURN = 2 * math.pi

local function load(properties, more)
  local components = more or {}
  components.oscillator = properties
  play.load({ objects = { { name = "lift", position = { 400, 500 }, components = components } } })
  return rt.find("lift")
end

-- Where the formula puts a one-frequency oscillator, with its rests worked out directly.
local function expected_swing(seconds, frequency, pause, offset)
  local first_peak = ((0.25 - offset) % 0.5) / frequency
  local moving = seconds
  if seconds > first_peak then
    local leg = 0.5 / frequency + pause
    local legs = math.floor((seconds - first_peak) / leg)
    local in_leg = seconds - first_peak - legs * leg
    moving = first_peak + legs * 0.5 / frequency + math.max(0, in_leg - pause)
  end
  return 100 * math.sin(TURN * (offset + frequency * moving))
end

local function positions(object, ticks)
  local list = {}
  for tick = 1, ticks do
    play.step()
    list[tick] = object.position
  end
  return list
end

local function longest_step(object, ticks)
  local longest = 0
  for _ = 1, ticks do
    local before = object.position
    play.step()
    longest = math.max(longest, before:distance(object.position))
  end
  return longest
end

describe("oscillator", function()
  it("follows a sine on each axis that has a frequency, from the moment it starts", function()
    local lift = load({ frequency = { 0.5, 0, -1.3 }, amplitude = 80, offset = 0.1 })
    for tick = 0, 200 do
      assert.near(400 + 80 * math.sin(TURN * (0.1 + 0.5 * tick / 60)), lift.x, 1e-4)
      assert.equal(500, lift.y)
      assert.near(80 * math.sin(TURN * (0.1 - 1.3 * tick / 60)), lift.z, 1e-4)
      play.step()
    end
  end)

  it("stays put with no frequency", function()
    local lift = load({ pause = 1, offset = 0.25 })
    play.step(10)
    assert.equal(rt.vec(400, 500), lift.position)
  end)

  it("leaves its other axes to a mover", function()
    local lift = load({ frequency = { 0, 1, 0 } }, { mover = { velocity = { 60, 0 } } })
    play.step(75)
    assert.near(475, lift.x, 1e-4)
    assert.near(600, lift.y, 1e-4)
  end)

  for _, case in ipairs({ { 0.25, 0.5, 0 }, { 0.37, 0.21, 0.6 }, { 23, 0.1, 0 }, { 2, 0.003, 0 } }) do
    local frequency, pause, offset = unpack(case)
    it(("rests %g s on each extreme at frequency %g"):format(pause, frequency), function()
      local lift = load({ frequency = { frequency, frequency }, pause = pause, offset = offset })
      for tick, position in ipairs(positions(lift, 600)) do
        local swing = expected_swing(tick / 60, frequency, pause, offset)
        assert.near(400 + swing, position.x, 1e-3)
        assert.is_true(math.abs(swing) < 100 or position.y == 500 + swing)
      end
    end)
  end

  it("has not drifted after an hour", function()
    local lift = load({ frequency = { 0.37, 0 }, pause = 0.21 })
    local oscillator = lift:get("oscillator")
    for _ = 1, 3600 * 60 do
      oscillator:update(1 / 60)
    end
    assert.near(400 + expected_swing(3600, 0.37, 0.21, 0), lift.x, 1e-3)
  end)

  it("with two frequencies rests wherever its distance from the start peaks", function()
    local path = positions(load({ frequency = { 0.2, 0.3 }, pause = 0.25 }), 900)
    local distances, stays = { 0 }, { 1 }
    for tick, position in ipairs(path) do
      if position == path[tick - 1] then
        stays[#stays] = stays[#stays] + 1
      else
        table.insert(distances, position:distance({ 400, 500 }))
        table.insert(stays, 1)
      end
    end
    local peaks = 0
    for index = 2, #distances - 1 do
      local is_peak = distances[index] > math.max(distances[index - 1], distances[index + 1])
      peaks = peaks + (is_peak and 1 or 0)
      assert.near(is_peak and 15.5 or 1, stays[index], 0.5)
    end
    assert.is_true(peaks > 5)
  end)

  it("changes frequency with no jump, to and from zero too", function()
    local lift = load({ frequency = { 0.5, 0 }, offset = 0.1 })
    for _, frequency in ipairs({ rt.vec(1, 0), rt.vec(0, 0.5), { 0.3, -0.8 }, rt.vec(0, 0) }) do
      play.step(47)
      lift:get("oscillator").frequency = frequency
      local top_speed = 100 * TURN * rt.vec.zero:distance(frequency) / 60
      assert.near(top_speed, longest_step(lift, 200), top_speed * 0.1 + 1e-9)
    end
  end)

  it("takes its whole track along when teleported", function()
    local lift = load({ frequency = { 0.5, 0 } })
    play.step(20)
    lift:teleport(lift.position + { 1000, -50 })
    play.step(10)
    assert.near(1500, lift.x, 1e-3)
    assert.equal(450, lift.y)
  end)

  describe("after a Recall", function()
    local function recall_for(lift, ticks, speed)
      assert.is_true(lift:recall(speed))
      play.step(ticks)
      lift:stop_recall()
    end

    for _, properties in ipairs({
      { frequency = { 0.5, 0 } },
      { frequency = { 0.5, 0 }, pause = 0.5 },
      { frequency = { 0, 0.37 }, pause = 0.21, offset = 0.4 },
      { frequency = { 0.2, 0.3, 0.7 }, pause = 0.25 },
    }) do
      it("repeats its original track: " .. rt.json.encode(properties):gsub("%s+", " "), function()
        local original = positions(load(properties), 560)
        for _, ran in ipairs({ 300, 317, 345, 361 }) do
          local moving_ticks = {}
          for tick = 2, ran do
            if original[tick] ~= original[tick - 1] then
              table.insert(moving_ticks, tick)
            end
          end
          for _, back in ipairs({ 1, 30, 60, 97 }) do
            local lift = load(properties, { history = {} })
            play.step(ran)
            recall_for(lift, back)
            local resumed_at = moving_ticks[#moving_ticks - back]
            assert.equal(original[resumed_at], lift.position)
            for tick, position in ipairs(positions(lift, 100)) do
              assert.near(0, position:distance(original[resumed_at + tick]), 1e-3)
            end
          end
        end
      end)
    end

    it("starts over from the oldest sample, again and again", function()
      local lift = load({ frequency = { 0.5, 0 }, pause = 0.3 }, { history = {} })
      for _ = 1, 3 do
        for tick, position in ipairs(positions(lift, 130)) do
          assert.near(400 + expected_swing(tick / 60, 0.5, 0.3, 0), position.x, 1e-3)
        end
        lift:recall()
        repeat
          play.step()
        until not lift:recalling()
      end
    end)

    it("eases back onto its track from between sparse samples", function()
      local lift = load({ frequency = { 0.5, 0 } }, { history = { interval = 0.2 } })
      play.step(120)
      recall_for(lift, 57, 1.5)
      assert.is_true(longest_step(lift, 60) < 100 * math.pi / 60 * 1.1)
      assert.near(400 + 100 * math.sin(math.pi * (120 - 85.5 + 60) / 60), lift.x, 1e-3)
    end)

    it("goes on the way it was going, at a frequency changed meanwhile", function()
      local lift = load({ frequency = { 0.5, 0 } }, { history = {} })
      play.step(100)
      lift:get("oscillator").frequency = rt.vec(0.2, 0)
      play.step(50)
      recall_for(lift, 100)
      for tick, position in ipairs(positions(lift, 50)) do
        assert.near(400 + 100 * math.sin(TURN * (25 + 0.2 * tick) / 60), position.x, 1e-2)
      end
    end)

    it("returns to the track that it was teleported from", function()
      local lift = load({ frequency = { 0.5, 0 } }, { history = {} })
      play.step(50)
      lift:teleport(lift.position + { 70, 0 })
      play.step(20)
      recall_for(lift, 30)
      play.step(50)
      assert.near(300, lift.x, 1e-3)
    end)
  end)
end)
