-- Digs and fills cells of the map in MAP, and prints what one change costs: the call itself, and all
-- that it makes the next physics query, laser and path do.
local rt, play = require("retrace"), require("retrace.testing")

local SIDE, CHANGES, RADIUS = 200 * 16, 400, 6

local function look_about(map, column, row)
  local place = map:cell_position(column, row)
  rt.physics.at_point(place)
  rt.laser.cast(place, { 1, 0 })
  rt.nav.path(place, place + rt.vec(2, 2), RADIUS)
end

it("digs", function()
  play.load({
    objects = {
      { name = "map", components = { tilemap = { map = os.getenv("MAP") } } },
      {
        position = { SIDE / 2, SIDE / 2 },
        components = { shape = { size = { SIDE, SIDE } }, walkable = {} },
      },
    },
  })
  local map = rt.find("map"):get("tilemap")
  play.step()
  look_about(map, 0, 0)
  local in_call, in_all = 0, 0
  for change = 1, CHANGES do
    local column, row = change * 37 % 200, change * 7919 % 199
    local tile = not map:tile(column, row, "walls") and 0 or nil
    local began = os.clock()
    map:set_tile(column, row, tile, "walls")
    in_call = in_call + os.clock() - began
    look_about(map, column, row)
    in_all = in_all + os.clock() - began
    play.step()
  end
  print("call_ms=" .. in_call * 1000 / CHANGES)
  print("change_ms=" .. in_all * 1000 / CHANGES)
end)
