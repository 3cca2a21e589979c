local modules = require("retrace.project.modules")
local prefabs = require("retrace.scene.prefabs")
local rt, play = require("retrace"), require("retrace.testing")

describe("rt.preload", function()
  it("reads a folder's files, one in each tick of a coroutine", function()
    local Loader = rt.behaviour({ state = { is_done = false } })
    function Loader:start()
      self:run(function()
        rt.preload("assets/prefabs/delve/", rt.wait)
        self.is_done = true
      end)
    end
    play.define("loader", Loader)
    play.load({ objects = { { name = "loader", components = { loader = {} } } } })
    prefabs.forget()
    local loader = rt.find("loader"):get("loader")
    play.step(#rt.files.list("assets/prefabs/delve") - 1)
    assert.is_false(loader.is_done)
    assert.is_nil(prefabs.loaded["delve/warden"])
    play.step()
    assert.is_true(loader.is_done)
    assert.is_table(prefabs.loaded["delve/warden"])
  end)

  it("reads scripts, pictures and sounds", function()
    local count = 0
    for _, file in ipairs({
      "scripts/streak.lua",
      "assets/images/delve/logo.png",
      "assets/sounds/win.wav",
    }) do
      rt.preload(file, function()
        count = count + 1
      end)
    end
    assert.equal(3, count)
    assert.equal(modules.loaded["scripts/streak.lua"].value, require("streak"))
  end)

  it("names a path that it cannot read", function()
    assert.error_matches(function()
      rt.preload("assets/sounds/missing.wav")
    end, "assets/sounds/missing.wav is not a script, a prefab, a picture, a sound or a folder")
  end)
end)
