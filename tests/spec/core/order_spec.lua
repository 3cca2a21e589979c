-- The order of the features' steps in a tick and round a scene, as scripts can see it.
local define = require("tests.spec.support.define")
local rt, play = require("retrace"), require("retrace.testing")

describe("the order", function()
  local log

  local function note(word)
    return function()
      table.insert(log, word)
    end
  end

  before_each(function()
    log = {}
  end)

  it("of one tick's callbacks is the manual's", function()
    define("witness", {
      during_recall = true,
      ui = note("ui"),
      on_click = note("click"),
      ring = note("timer"),
      update = note("update"),
      on_animation_end = note("animation"),
      on_recall_end = note("recall"),
      on_contact = note("contact"),
      on_beam_exit = note("beam"),
      on_destroy = note("destroy"),
      late_update = note("late_update"),
    })
    define("closer", {
      order = 1,
      on_beam_exit = function(self)
        self.object:destroy()
        rt.load_scene({ objects = { { components = { opener = {} } } } })
      end,
    })
    define("opener", { start = note("next scene") })
    local parts = {
      witness = {},
      closer = {},
      shape = { radius = 20 },
      body = { type = "kinematic" },
      history = {},
      optic = { kind = "wall" },
      sprite = { image = "missing.png", columns = 2, fps = 60 },
    }
    local quiet = stub(require("retrace.base.log"), "warn")
    finally(function()
      quiet:revert()
    end)
    play.load({ objects = { { name = "it", position = { 50, 50 }, components = parts } } })
    local it = rt.find("it")
    it.x = 51
    play.step()

    local emitter = rt.spawn({})
    rt.laser.shine(emitter, rt.laser.trace({ 0, 50 }, { 1, 0 }))
    play.step()
    local sensor = { shape = { radius = 5 }, body = { sensor = true } }
    rt.spawn({ position = { 50, 50 }, components = sensor })
    it:get("sprite"):play("0-0", 1)
    it:recall(100)
    it:get("witness"):after(0, "ring")
    it:get("witness"):run(function()
      rt.wait(0)
      note("coroutine")()
    end)
    play.click(50, 50)
    log = {}
    play.step()
    assert.equal(
      "ui, click, timer, coroutine, update, animation, recall, contact, late_update, beam, "
        .. "destroy, next scene",
      table.concat(log, ", ")
    )
  end)

  it("moves objects between update and late_update, and the camera and history after", function()
    local function look(self)
      table.insert(log, { self.object.x, rt.camera.x, rt.stats().history_samples })
    end
    define("runner", {
      start = function(self)
        rt.camera.follow(self.object, { smoothing = 0 })
      end,
      update = look,
      late_update = function(self)
        look(self)
        self.object.x = 10
      end,
    })
    local components = { runner = {}, history = {} }
    play.load({ objects = { { name = "it", velocity = { 60, 0 }, components = components } } })
    play.step()
    look({ object = rt.find("it") })
    assert.same({ { 0, 0, 1 }, { 1, 0, 1 }, { 10, 10, 2 } }, log)
    assert.equal(10, rt.find("it"):recall_path()[1].x)
  end)

  it("takes the world back before ui in a rewind, and undoes what ui changes", function()
    define("meddler", {
      state = { touched = false },
      ui = function(self)
        table.insert(log, self.object.x)
        self.touched = rt.rewind.active()
      end,
    })
    local object = { name = "it", velocity = { 60, 0 }, components = { meddler = {} } }
    play.load({ rewind = true, objects = { object } })
    play.step(3)
    rt.rewind.start()
    play.step()
    assert.same({ 0, 1, 2, 2 }, log)
    assert.is_false(rt.find("it"):get("meddler").touched)
  end)

  it("gives start the scene's gravity, and takes first samples from where start leaves", function()
    define("placer", {
      start = function(self)
        table.insert(log, rt.physics.gravity().y)
        self.object.x = 40
        rt.camera.follow(self.object)
      end,
    })
    local object = { name = "it", velocity = { 60, 0 }, components = { placer = {}, history = {} } }
    play.load({ gravity = { 0, 7 }, rewind = true, objects = { object } })
    assert.same({ 7 }, log)
    assert.equal(40, rt.camera.x)
    play.step(2)
    assert.equal(40, table.remove(rt.find("it"):recall_path()).x)
    rt.rewind.start(10)
    play.step()
    assert.equal(40, rt.find("it").x)
  end)

  it("restores a save after start, and before the camera and rewind begin", function()
    define("hero", {
      start = function(self)
        note("start")()
        rt.camera.follow(self.object)
      end,
      on_load = note("on_load"),
    })
    play.load({ rewind = true, objects = { { name = "it", components = { hero = {} } } } })
    rt.find("it").x = 300
    assert(rt.save.write("order"))
    assert(rt.save.load("order"))
    log = {}
    play.step()
    assert.same({ "start", "on_load" }, log)
    rt.rewind.start(10)
    play.step()
    assert.equal(300, rt.find("it").x)
  end)

  it("ends a scene with on_destroy while its gravity and camera still stand", function()
    define("last", {
      on_destroy = function()
        log = { rt.physics.gravity().y, rt.camera.zoom }
      end,
    })
    play.load({ gravity = { 0, 7 }, objects = { { components = { last = {} } } } })
    rt.camera.zoom = 2
    rt.load_scene({ objects = {} })
    play.step()
    assert.same({ 7, 2 }, log)
    assert.same({ 0, 1 }, { rt.physics.gravity().y, rt.camera.zoom })
  end)

  it("is what the profiler's labels follow", function()
    local timings = require("retrace.base.timings")
    timings.enabled, timings.subsystems = true, {}
    finally(function()
      timings.enabled = false
    end)
    play.load({ objects = {} })
    play.step()
    for _, label in ipairs({ "camera", "particles", "animation", "lasers", "maps", "physics" }) do
      assert.is_number(timings.subsystems[label], label)
    end
  end)
end)
