local rt = require("retrace")
local studio = require("tests.spec.graphics.studio")

local SIDE, COUNT = 128, 1200

before_each(function()
  studio.open({ ["assets/a.png"] = studio.png("rg.", "bwr") })
end)

after_each(studio.close)

local function paint_one(at)
  local x, y = at * 7919 % SIDE + 0.3, at * 104729 % (SIDE - 30) + 0.6
  local blend = at % 5 == 0 and "add" or "alpha"
  rt.draw.circle(x, y, 4, { color = "#40c08080", glow = at % 7 == 0 and 3 or 0, blend = blend })
  rt.draw.image("a.png", x, y, { scale = 3, angle = at % 3, opacity = 0.7, blend = blend })
  rt.draw.rect(x, y, 6, 5, { outline = "#ff8000", radius = 2 })
  rt.draw.image("a.png", x, y, { region = { 1, 0, 1, 2 }, scale = 4 })
  rt.draw.text(tostring(at % 10), x, y, { size = 10 })
end

-- The picture and its draw calls. A new clip for each item keeps them all from being mixed.
local function painted(paint, filter, is_kept_apart)
  local picture = studio.paint(function()
    for at = 1, COUNT do
      rt.draw.push()
      rt.draw.clip(0, 0, SIDE, SIDE - (is_kept_apart and at % 2 or 0))
      paint(at)
      rt.draw.pop()
    end
  end, { size = { SIDE, SIDE }, filter = filter })
  return picture, rt.stats().draw_calls
end

-- Returns the draw calls, mixed and apart.
local function assert_same_when_mixed(paint, filter)
  local apart, calls_apart = painted(paint, filter, true)
  local mixed, calls = painted(paint, filter, false)
  for y = 0, SIDE - 1 do
    for x = 0, SIDE - 1 do
      local expected, found = { apart:rgb(x, y) }, { mixed:rgb(x, y) }
      for channel = 1, 3 do
        if math.abs(expected[channel] - found[channel]) > 2 then
          error(("%d, %d is %s, not %s"):format(x, y, mixed:color(x, y), apart:color(x, y)))
        end
      end
    end
  end
  return calls, calls_apart
end

describe("shapes, pictures and text that take turns", function()
  for _, filter in ipairs({ "linear", "nearest" }) do
    it("take few draw calls, and look the same, when " .. filter, function()
      local calls, calls_apart = assert_same_when_mixed(paint_one, filter)
      assert.is_true(calls_apart >= 5 * COUNT)
      assert.is_true(calls <= 55)
    end)
  end

  it("look the same among long runs, other blends and many canvases", function()
    for number = 1, 4 do
      rt.draw.canvas("mix" .. number, 4, 4)
    end
    local calls, calls_apart = assert_same_when_mixed(function(at)
      local canvas, x = "canvas:mix" .. math.floor(at / 25) % 4 + 1, at % SIDE
      paint_one(at)
      if at <= 4 or at % 170 == 0 then
        rt.draw.into("canvas:mix" .. at % 4 + 1, function()
          rt.draw.clear({ at % 3 / 2, at % 5 / 4, 1 })
        end)
      end
      if at > 4 then
        rt.draw.image(canvas, x, at * 31 % 100)
      end
      for y = 1, at % 230 == 0 and 600 or 0 do
        rt.draw.circle(x, y / 6, 1, "#ffffff")
      end
      if at % 290 == 0 then
        rt.draw.circle(x, 50, 20, { color = "#ff0000", blend = "multiply" })
      end
    end, "linear")
    assert.is_true(calls < calls_apart / 2)
  end)
end)
