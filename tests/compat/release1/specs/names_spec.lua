local play = require("retrace.testing")
local rt = require("retrace")

local names = assert(rt.json.read("names.json"))

-- What the reference's prefixes stand for, in a running game.
local function owners()
  local components = { counter = {}, particles = {}, sprite = {}, tilemap = {} }
  play.load({ objects = { { name = "thing", components = components } } })
  local object = rt.find("thing")
  return {
    rt = rt,
    play = play,
    widgets = require("retrace.testing.widgets"),
    o = object,
    v = rt.vec(1, 2),
    self = object:get("counter"),
    particles = object:get("particles"),
    sprite = object:get("sprite"),
    tilemap = object:get("tilemap"),
  }
end

describe("release 1's", function()
  it("functions and methods can be reached", function()
    local roots = owners()
    for _, name in ipairs(names.functions) do
      local value = roots
      for key in name:gmatch("[^.:]+") do
        value = value and value[key]
      end
      assert.equal("function", type(value), name)
    end
  end)

  it("modules can be required", function()
    for _, name in ipairs(names.modules) do
      assert.is_table(require(name), name)
    end
  end)

  it("scenes play", function()
    for _, name in ipairs(names.scenes) do
      play.load(name)
      play.step(2)
      assert.equal(name, rt.scene())
    end
  end)

  it("assets are there", function()
    for _, name in ipairs(names.assets) do
      assert.is_true(rt.files.exists("assets/" .. name), name)
    end
  end)
end)
