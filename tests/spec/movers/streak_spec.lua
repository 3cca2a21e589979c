local rt, play = require("retrace"), require("retrace.testing")

describe("a streak", function()
  it("lies where its object has been, under a parent too", function()
    local dart = { name = "dart", velocity = { 60, 0 }, components = { streak = { samples = 5 } } }
    local parent = { position = { 300, 200 }, scale = { -2, 1 }, children = { dart } }
    play.load({ objects = { parent } })
    play.step(20)

    local polyline, points = rt.draw.polyline, nil
    local picture = os.tmpname()
    finally(function()
      rt.draw.polyline = polyline
      os.remove(picture)
    end)
    rt.draw.polyline = function(given)
      points = given
    end
    play.screenshot(picture)

    assert.equal(10, #points)
    for back = 0, 4 do
      assert.near(260 + 2 * back, points[2 * back + 1], 0.01)
      assert.near(200, points[2 * back + 2], 0.01)
    end
  end)
end)
