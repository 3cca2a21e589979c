local define = require("tests.spec.support.define")
local rt, play = require("retrace"), require("retrace.testing")

describe("timers, tweens and coroutines", function()
  local rings, alarm, Alarm

  before_each(function()
    rings = {}
    Alarm = define("alarm", {
      state = { level = 0 },
      ring = function(_, ...)
        rings[#rings + 1] = { rt.tick(), ... }
      end,
    })
    play.load({
      objects = { { name = "a", components = { alarm = {}, shape = { color = "#000" } } } },
    })
    alarm = rt.find("a"):get("alarm")
  end)

  for seconds, ticks in pairs({ [0] = 1, [0.001] = 1, [0.1] = 6, [0.35] = 21, [1.01] = 61 }) do
    it(
      ("all take %d ticks for %s seconds, whichever phase begins them"):format(ticks, seconds),
      function()
        local function begin(self)
          if rt.tick() == 2 then
            self:after(seconds, "ring")
            self:tween({ level = 0 }, { level = 1 }, seconds, { done = "ring" })
            self:run(function()
              rt.wait(seconds)
              self:ring()
            end)
          end
        end
        Alarm.ui, Alarm.update, Alarm.late_update = begin, begin, begin
        play.step(70)
        assert.equal(9, #rings)
        assert.same({ 2 + ticks, 2 + ticks }, { rings[1][1], rings[9][1] })
      end
    )
  end

  it("repeat until cancelled, with a copy of their arguments", function()
    local parcel = { size = 1 }
    local id = alarm:every(0.1, "ring", parcel, nil, 3)
    parcel.size = 2
    play.step(12)
    assert.is_true(alarm:pending(id))
    alarm:cancel(id)
    play.step(12)
    assert.same({ { 6, { size = 1 }, nil, 3 }, { 12, { size = 1 }, nil, 3 } }, rings)
  end)

  for _, per_minute in ipairs({ 7, 128, 480, 1500, 3599 }) do
    it(("repeat %d times a minute without drift"):format(per_minute), function()
      alarm:every(60 / per_minute, "ring")
      play.step(3600)
      assert.equal(per_minute, #rings)
      for count, ring in ipairs(rings) do
        assert.equal(math.ceil(count * 3600 / per_minute), ring[1])
      end
    end)
  end

  it("repeat once a tick at most", function()
    alarm:every(0, "ring")
    alarm:every(0.01, "ring")
    play.step(10)
    assert.equal(20, #rings)
  end)

  it("let a newer tween take over just the fields that it shares", function()
    local o = alarm.object
    local both = alarm:tween(o, { position = { 60, 60 }, angle = 1 }, 1, { done = "ring" })
    local replaced = alarm:tween(alarm, { level = 9 }, 1, { done = "ring" })
    play.step(12)
    alarm:tween(o, { x = 0 }, 0.2)
    alarm:tween(alarm, { level = -1 }, 0.2)
    assert.same({ true, false }, { alarm:pending(both), alarm:pending(replaced) })
    play.step(60)
    assert.same({ 0, 60, 1, -1, { { 60 } } }, { o.x, o.y, o.angle, alarm.level, rings })
    local along = alarm:tween(o, { y = 500 }, 1)
    alarm:tween(o, { position = { 1, 2 } }, 0.1)
    assert.is_false(alarm:pending(along))
  end)

  it("bring back a replaced tween and a held timer in a rewind", function()
    play.load({ rewind = {}, objects = { { name = "a", components = { alarm = {} } } } })
    alarm = rt.find("a"):get("alarm")
    alarm:tween(alarm, { level = 60 }, 1)
    alarm:after(0.5, "ring")
    play.step(20)
    alarm:tween(alarm, { level = 0 }, 0.1)
    play.step(2)
    alarm.enabled = false
    play.step(8)
    rt.rewind.start()
    play.step(20)
    rt.rewind.stop()
    assert.near(10, alarm.level, 1e-9)
    play.step(50)
    assert.same({ 60, { { 70 } } }, { alarm.level, rings })
  end)

  it("keep time as a count of the ticks in which their behaviour ran, whatever happens", function()
    local waiting, alarms = {}, {}
    function Alarm.arrive(_, key)
      assert.equal(0, waiting[key].left)
      waiting[key] = nil
      rings[#rings + 1] = key
    end
    for key = 1, 1500 do
      local at = math.random(12)
      if not (alarms[at] and alarms[at].object:alive() and alarms[at].object:get("alarm")) then
        alarms[at] = rt.spawn({ components = { alarm = {} } }):get("alarm")
      end
      local owner, roll, ticks = alarms[at], math.random(40), math.random(30)
      waiting[key] = { owner = owner, left = ticks }
      waiting[key].id = key % 2 == 0 and owner:after(ticks / 60, "arrive", key)
        or owner:run(function()
          rt.wait(ticks / 60)
          owner:arrive(key)
        end)
      if roll == 1 then
        owner.object:destroy()
      elseif roll == 2 then
        owner.object:remove("alarm")
      else
        owner.enabled, owner.object.active = roll > 8, roll < 36
      end
      for each, wait in pairs(waiting) do
        local object = wait.owner.object
        if not object:alive() or object:get("alarm") ~= wait.owner then
          waiting[each] = nil
        elseif wait.owner.enabled and object.active then
          assert(wait.left > 0 and wait.owner:pending(wait.id))
          wait.left = wait.left - 1
        end
      end
      play.step()
    end
    assert.is_true(#rings > 800)
  end)

  it("that are due together run as their owners update, and then oldest first", function()
    local calls = {}
    local function note(self, id)
      table.insert(calls, { rt.tick(), self.object.spawn_number, id })
    end
    define("busy", {
      note = note,
      update = function(self)
        local choice, id = math.random(8), require("retrace.core.timers").last_id() + 1
        if choice == 1 then
          self:after(math.random(5) / 60, "note", id)
        elseif choice == 2 then
          self:cancel(self.repeating)
          self.repeating = self:every(math.random(2) / 60, "note", id)
        elseif choice == 3 then
          local function watch()
            note(self, id)
          end
          local dial = setmetatable({}, { __index = { level = 0 }, __newindex = watch })
          self:tween(dial, { level = 1 }, math.random(20) / 60)
        end
      end,
    })
    for _ = 1, 12 do
      rt.spawn({ components = { busy = {} } })
    end
    play.step(200)
    assert.is_true(#calls > 3000)
    local function rank(call)
      return (call[1] * 100 + call[2]) * 10000 + call[3]
    end
    for at = 2, #calls do
      assert.is_true(rank(calls[at - 1]) < rank(calls[at]))
    end
  end)

  it("hold while paused, inactive or disabled, and end with their object", function()
    alarm:after(0.1, "ring")
    alarm:after(1, "ring")
    rt.pause(true)
    play.step(10)
    rt.pause(false)
    alarm.enabled = false
    play.step(10)
    alarm.enabled, alarm.object.active = true, false
    play.step(10)
    alarm.object.active = true
    play.step(10)
    alarm.object:destroy()
    play.step(100)
    assert.same({ { 36 } }, rings)
  end)

  it("refuse a function or a misspelt method", function()
    assert.error_matches(function()
      alarm:after(1, print)
    end, "a method's name")
    assert.error_matches(function()
      alarm:after(1, "rign")
    end, 'did you mean "ring"')
    assert.error_matches(function()
      rt.wait(1)
    end, "self:run")
  end)

  it("tween numbers, vecs and colours to exactly their goals", function()
    local o, shape = alarm.object, alarm.object:get("shape")
    alarm:tween(o, { position = { 10, 20 } }, 1)
    alarm:tween(shape, { color = "#fff" }, 1)
    alarm:tween(alarm, { level = 0.3 }, 1, { ease = "in_quad" })
    play.step(30)
    assert.same({ 5, 10, 0.5, 0.075 }, { o.x, o.y, shape.color.g, alarm.level })
    play.step(30)
    assert.same({ 10, 20, 1, 0.3 }, { o.x, o.y, shape.color.g, alarm.level })
  end)

  it("have easing curves that start at 0 and end at 1", function()
    for name, curve in pairs(require("retrace.core.timers.easing")) do
      assert.near(0, curve(0), 1e-9, name)
      assert.near(1, curve(1), 1e-9, name)
    end
  end)

  it("wait for a condition, and report an error where it happens", function()
    alarm:run(function(self)
      rt.wait_until(function()
        return self.level > 0
      end)
      error("woke at " .. rt.tick())
    end)
    play.step(5)
    alarm.level = 1
    assert.error_matches(play.step, "woke at 6")
  end)
end)
