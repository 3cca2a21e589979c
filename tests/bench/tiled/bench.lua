-- Loading a 1,000 x 1,000 map of three layers, up to the end of the first tick, and drawing a view
-- of it beside the same view of a map that only just fills it. Then changing the cells of a 200 x 200 map.
local bench = require("tests.bench.support.bench")

local TILESET = '<tileset firstgid="1" tilewidth="16" tileheight="16">'
  .. '<image source="tiles.png" width="64" height="64"/></tileset>'
local SOLID = '<properties><property name="solid" type="bool" value="true"/>%s</properties>'
local OPAQUE = '<property name="optic.kind" value="wall"/>'

local function ground(x, y)
  return (x * 7 + y * 3) % 16 + 1
end

local function plants(x, y)
  return (x * 31 + y * 17) % 11 == 0 and 5 or 0
end

local function platforms(x, y)
  return y % 8 == 7 and (x + y * 5) % 24 < 14 and 1 or 0
end

-- Ragged walls merge badly, so this makes many more bodies.
local function caves(x, y)
  return math.sin(x / 7 + math.sin(y / 9) * 2) + math.sin(y / 6 + math.sin(x / 11) * 2) > 0.5 and 1
    or 0
end

-- Nothing merges worse than this.
local function noise()
  return math.random(0, 1)
end

local function numbers(side, tile_at)
  local cells = {}
  for at = 0, side * side - 1 do
    cells[at + 1] = tile_at(at % side, math.floor(at / side))
  end
  return table.concat(cells, ",")
end

local function tmx(side, walls, properties)
  local layer = '<layer name="%s">%s<data encoding="csv">%s</data></layer>'
  return ('<map width="%d" height="%d" tilewidth="16" tileheight="16">'):format(side, side)
    .. TILESET
    .. layer:format("ground", "", numbers(side, ground))
    .. layer:format("walls", SOLID:format(properties or ""), numbers(side, walls))
    .. layer:format("plants", "", numbers(side, plants))
    .. "</map>"
end

local function tmj(side, walls)
  return ([[{ "width": %d, "height": %d, "tilewidth": 16, "tileheight": 16,
    "tilesets": [{ "firstgid": 1, "tilewidth": 16, "tileheight": 16,
      "image": "tiles.png", "imagewidth": 64, "imageheight": 64 }],
    "layers": [{ "type": "tilelayer", "data": [%s] },
      { "type": "tilelayer", "data": [%s], "properties": { "solid": true } },
      { "type": "tilelayer", "data": [%s] }] }]]):format(
    side,
    side,
    numbers(side, ground),
    numbers(side, walls),
    numbers(side, plants)
  )
end

local project = os.tmpname()
assert(os.remove(project))
local quoted = "'" .. project .. "'"
os.execute("mkdir -p " .. quoted .. "/assets")

-- The picture is left out, since its placeholder costs the same to draw.
local function entrant(name, file, text, spec)
  local output = assert(io.open(project .. "/assets/" .. file, "w"))
  output:write(text)
  output:close()
  local command =
    bench.retrace("test", "--project", project, "tests/bench/tiled/" .. (spec or "frames_spec.lua"))
  command.env.MAP = file
  return { name, command }
end

local results = bench.compare("Tiled maps", {
  entrant("80 x 80", "small.tmx", tmx(80, platforms)),
  entrant("TMX", "large.tmx", tmx(1000, platforms)),
  entrant("JSON", "large.tmj", tmj(1000, platforms)),
  entrant("TMX caves", "caves.tmx", tmx(1000, caves)),
  entrant("TMX noise", "noise.tmx", tmx(1000, noise)),
})
local digging = bench.compare("Changing a cell of a 200 x 200 map", {
  entrant("platforms", "dug_platforms.tmx", tmx(200, platforms, OPAQUE), "digging_spec.lua"),
  entrant("caves", "dug_caves.tmx", tmx(200, caves, OPAQUE), "digging_spec.lua"),
  entrant("noise", "dug_noise.tmx", tmx(200, noise, OPAQUE), "digging_spec.lua"),
})
os.execute("rm -r " .. quoted)

results:figures("bodies")
for _, name in ipairs({ "TMX", "JSON", "TMX caves", "TMX noise" }) do
  results:figure("load_seconds", name, { at_most = 1 })
end
results:ratio("frame_ms", "TMX", "80 x 80", { at_most = 1.25 })

digging:figures("call_ms")
for _, name in ipairs({ "platforms", "caves", "noise" }) do
  digging:figure("change_ms", name, { at_most = 1 })
end
