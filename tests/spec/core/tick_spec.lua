local define = require("tests.spec.support.define")
local rt, play = require("retrace"), require("retrace.testing")

describe("a tick", function()
  local log

  local function note(word)
    return function(self)
      log[#log + 1] = word .. " " .. tostring(self.object.name)
    end
  end

  before_each(function()
    log = {}
  end)

  it("runs its phases in order", function()
    define("all", {
      start = function(self)
        self:after(0, "ring")
      end,
      ui = note("ui"),
      on_click = note("click"),
      ring = note("timer"),
      update = note("update"),
      late_update = function(self)
        self.object:destroy()
        note("late")(self)
      end,
      on_destroy = note("destroy"),
    })
    play.load({ objects = { { name = "a", components = { all = {}, shape = { radius = 5 } } } } })
    play.click(0, 0)
    play.step()
    assert.same({ "ui a", "click a", "timer a", "update a", "late a", "destroy a" }, log)
  end)

  it("updates by order, then name, then spawn order, whichever slots are reused", function()
    define("b", { update = note("b") })
    define("a", { update = note("a") })
    define("z", { order = -1, update = note("z") })
    play.load({
      objects = { { name = "0" }, { name = "1" }, { name = "2", components = { b = {}, a = {} } } },
    })
    rt.find("0"):destroy()
    play.step()
    log = {}
    rt.spawn({ name = "3", components = { a = {}, z = {} } })
    rt.find("1"):add("a")
    play.step()
    assert.same({ "z 3", "a 1", "a 2", "a 3", "b 2" }, log)
  end)

  it("starts a spawned object at once, and updates it from the next tick", function()
    define("young", { order = 1, start = note("start"), update = note("update") })
    define("mother", {
      update = function(self)
        rt.spawn({ name = rt.tick() .. "", components = { young = {} } })
        self.enabled = false
        log[#log + 1] = "spawned"
      end,
    })
    play.load({ objects = { { components = { mother = {} } } } })
    play.step(2)
    assert.same({ "start 1", "spawned", "update 1" }, log)
    assert.same({ 2, 2 / 60 }, { rt.tick(), rt.time() })
  end)

  it("runs only ui and runs_paused objects in a pause", function()
    define("both", { ui = note("ui"), update = note("update") })
    play.load({
      objects = {
        { name = "a", velocity = { 60, 0 }, components = { both = {} } },
        { runs_paused = true, children = { { name = "menu", components = { both = {} } } } },
      },
    })
    rt.pause(true)
    play.step()
    assert.same({ "ui a", "ui menu", "update menu" }, log)
    assert.same({ 1, 0, 0 }, { rt.tick(), rt.time(), rt.find("a").x })
  end)

  it("gives a click to the topmost handler, which may pass it on", function()
    define("button", {
      properties = { passes = false },
      on_click = function(self)
        note("click")(self)
        return not self.passes
      end,
      update = function()
        log.pressed = rt.input.pressed("mouse_left")
      end,
    })
    local function button(name, layer, passes)
      local components = { shape = { radius = 9 }, button = { passes = passes } }
      return { name = name, layer = layer, position = { 50, 80, 30 }, components = components }
    end
    play.load({ objects = { button("top", 2, true), button("under", 0), button("middle", 0) } })
    play.click(50, 50)
    play.step()
    assert.same({ "click top", "click middle", pressed = false }, log)
  end)

  it("sees input in the next tick, by button or action, and loses no tap", function()
    play.load({ objects = {} })
    play.tap("a")
    play.press("right")
    assert.is_false(rt.input.down("right"))
    play.step()
    assert.is_true(rt.input.pressed("move_left") and rt.input.released("a"))
    assert.equal(1, rt.input.axis("move_left", "move_right"))
    assert.error_matches(function()
      rt.input.down("spcae")
    end, 'did you mean "space"')
  end)

  it("finishes for the other objects when one fails, and names the one", function()
    define("frail", {
      update = function(self)
        note("update")(self)
        assert(self.object.name ~= "a", "ouch")
      end,
    })
    play.load({
      objects = {
        { name = "a", components = { frail = {} } },
        { name = "b", components = { frail = {} } },
      },
    })
    assert.error_matches(play.step, 'ouch.*frail:update of object "a"')
    assert.same({ "update a", "update b" }, log)
  end)

  it("changes scene at its end, keeping shared state", function()
    define("leaver", {
      update = function()
        rt.shared("bag", { coins = 0 }).coins = 3
        rt.load_scene({ objects = { { name = "next" } } }, { ["next.x"] = 7 })
        log.early = rt.find("next")
      end,
      on_destroy = note("destroy"),
    })
    play.load({ objects = { { name = "a", components = { leaver = {} } } } })
    play.step()
    assert.same({ "destroy a" }, log)
    assert.same({ 7, 3 }, { rt.find("next").x, rt.shared("bag").coins })
    play.load({ objects = {} })
    assert.equal(0, rt.shared("bag").coins)
  end)
end)
