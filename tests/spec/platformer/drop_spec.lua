local play = require("retrace.testing")
local rt = require("retrace")

local function ledge(top, body)
  body.one_way = true
  return {
    name = "ledge",
    position = { 0, top + 2 },
    components = { shape = { size = { 200, 4 } }, body = body },
  }
end

describe("dropping through a one-way ledge", function()
  for _, gap in ipairs({ 8, 16, 32, 100 }) do
    for _, speed in ipairs({ 0, -100, 100 }) do
      it(("stops at the next, %d pixels below, when both move at %d"):format(gap, speed), function()
        local type = speed == 0 and "static" or "kinematic"
        local ledges = { ledge(0, { type = type }), ledge(gap, { type = type }) }
        ledges[1].velocity, ledges[2].velocity = { 0, speed }, { 0, speed }
        local hero = { prefab = "player", position = { 0, -20 } }
        play.load({ gravity = { 0, 1600 }, objects = { ledges[1], ledges[2], hero } })
        play.step(30)
        play.tap("move_down")
        play.step(60)
        assert.near(gap, rt.find("player").y + 22 - rt.find("ledge").y, 0.5)
      end)
    end
  end
end)
