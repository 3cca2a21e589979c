-- Saving while a scene starts or ends, when the world is not whole.
local define = require("tests.spec.support.define")
local log = require("retrace.base.log")
local rt, play = require("retrace"), require("retrace.testing")

local function begin(checkpoint)
  define("checkpoint", checkpoint)
  define("nest", {
    state = { eggs = 0 },
    start = function(self)
      self.eggs = 3
      self:every(0.05, "lay")
      rt.spawn({ name = "bird" })
    end,
    lay = function(self)
      self.eggs = self.eggs + 1
    end,
  })
  play.load({
    objects = {
      { components = { checkpoint = {} } },
      { name = "nest", components = { nest = {} } },
    },
  })
end

local function eggs_after_loading(slot)
  assert(rt.save.load(slot))
  play.step()
  assert.is_not_nil(rt.find("bird"))
  return rt.find("nest"):get("nest").eggs
end

describe("a save from `start`", function()
  it("has what later starts have done", function()
    begin({
      start = function()
        assert(rt.save.write("auto", { info = { title = "Nest" } }))
      end,
    })
    play.step(6)
    assert(rt.save.write("later"))
    assert.equal(3, eggs_after_loading("auto"))
    play.step(3)
    assert.equal(4, rt.find("nest"):get("nest").eggs)
    assert.equal("Nest", rt.save.peek("auto").info.title)

    -- A load runs `start` again, which then saves the loaded world.
    assert.same({ 5, 5 }, { eggs_after_loading("later"), eggs_after_loading("auto") })
  end)

  it("of an object that is spawned in play has the whole spawn", function()
    begin({
      start = function(self)
        return self.object.name == "flag" and assert(rt.save.write("auto"))
      end,
      update = function()
        if not rt.find("flag") then
          local chick = { name = "chick", components = { nest = {} } }
          rt.spawn({ name = "flag", components = { checkpoint = {} }, children = { chick } })
        end
      end,
    })
    play.step()
    local hash = play.hash()
    assert(rt.save.load("auto"))
    play.step()
    assert.equal(3, rt.find("chick"):get("nest").eggs)
    assert.equal(hash, play.hash())
  end)

  it("raises at once for a bad name", function()
    begin({
      start = function()
        assert.has_error(function()
          rt.save.write("a/b")
        end)
      end,
    })
  end)
end)

describe("a save from the end of a scene", function()
  it("is refused unless it leaves out the objects, and the good one is kept", function()
    local warn, results = stub(log, "warn"), nil
    finally(function()
      warn:revert()
    end)
    begin({
      on_destroy = function()
        results = { rt.save.write("few", { objects = false }), rt.save.write("auto") }
      end,
    })
    assert(rt.save.write("auto"))
    assert.same({ 3, 3 }, { eggs_after_loading("auto"), eggs_after_loading("auto") })
    assert.same({ true, nil }, { results[1], results[2] })
    assert.matches("the scene is ending", results[3])
    assert.stub(warn).was_called()
  end)
end)
