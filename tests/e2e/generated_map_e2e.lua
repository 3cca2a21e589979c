-- A map that a script lays out and digs, in a run that is recorded.
local e2e = require("tests.e2e.support.harness")

local CAVE = [[
local rt = require("retrace")
local Cave = rt.behaviour({ state = { map = { type = "object" }, mole = { type = "object" } } })
function Cave:start()
  local layout = { columns = 40, rows = 20, tile_size = 16, tilesets = { { tiles = { { id = 0, solid = true } } } } }
  self.map = rt.spawn({ components = { tilemap = { layout = layout } } })
  local map = self.map:get("tilemap")
  map:fill(2, 0, 36, 20, 0)
  rt.spawn({ position = map:size() / 2, components = { shape = { size = map:size() }, walkable = {} } })
  self.mole = rt.spawn({ position = { 8, 8 }, components = { walker = { radius = 6, speed = 600, clicks = false } } })
end
function Cave:update()
  local map, tick = self.map:get("tilemap"), rt.tick()
  map:set_tile(math.random(2, 37), math.random(0, 8), nil)
  if tick < 40 then
    map:set_tile(tick, 15, nil)
  elseif tick == 40 then
    assert(self.mole:get("walker"):walk_to({ 630, 8 }))
  elseif tick == 200 then
    print(self.mole.x, self.mole.y)
  end
end
return Cave
]]

describe("a generated map", function()
  after_each(e2e.cleanup)

  it("is dug, walked through and replayed", function()
    local project = e2e.project({
      ["assets/project.json"] = "{}",
      ["assets/scenes/main.json"] = '{ "rewind": { "seconds": 2 }, "objects": [{ "components": { "cave": {} } }] }',
      ["scripts/cave.lua"] = CAVE,
    })
    assert.matches("630\t8", project:output({ "run", "--record", "dug.jsonl", "--ticks", "210" }))
    assert.matches("630\t8", project:output({ "run", "--replay", "dug.jsonl", "--headless" }))
  end)
end)
