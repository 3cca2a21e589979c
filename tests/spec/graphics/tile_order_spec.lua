local rt, play = require("retrace"), require("retrace.testing")
local studio = require("tests.spec.graphics.studio")

-- Green trees of 8 x 24 on cells of 8 x 8.
local MAP = [[
<map version="1.10" orientation="%s" width="1" height="8" tilewidth="8" tileheight="8">
 <tileset firstgid="1" name="tall" tilewidth="8" tileheight="24" tilecount="1" columns="1">
  <image source="green.png" width="8" height="24"/></tileset>
 <tileset firstgid="2" name="flat" tilewidth="8" tileheight="8" tilecount="3" columns="1">
  <image source="green.png" width="8" height="24"/></tileset>
 %s
</map>]]

local function layer(tile, y_sort)
  local property = y_sort
    and ('<properties><property name="y_sort" type="bool" value="%s"/></properties>'):format(y_sort)
  return ('<layer name="a" width="1" height="8">%s<data encoding="csv">0,0,0,0,%d,0,0,0</data></layer>'):format(
    property or "",
    tile
  )
end

local function object(class)
  return ('<objectgroup><object id="1" type="%s" gid="1" x="0" y="40" width="8" height="24"/></objectgroup>'):format(
    class
  )
end

local project

before_each(function()
  local rows = {}
  for row = 1, 24 do
    rows[row] = ("g"):rep(8)
  end
  project = studio.open({ ["assets/green.png"] = studio.png(unpack(rows)) })
  play.define("tree", rt.behaviour({}))
end)

after_each(studio.close)

-- Who is in front, with the hero's feet just above and then just below the foot.
local function fronts(layers, options)
  options = options or {}
  project:write("assets/map.tmx", MAP:format(options.orientation or "orthogonal", layers))
  local top, scale, found = options.top or 0, options.scale or 1, {}
  studio.load({
    { name = "hero", components = { shape = { size = { 200, 200 }, color = "#f00" } } },
    { position = { 0, top }, scale = scale, components = { tilemap = { map = "map.tmx" } } },
  }, { y_sort = true, size = { 128, 128 } })
  local foot = top + (options.foot or 40) * scale
  rt.camera.position = { 0, foot }
  for index, y in ipairs({ foot - 1, foot + 1 }) do
    rt.find("hero").y = y
    local green = studio.shot():count(function(red, green)
      return green > red
    end)
    found[index] = green > 0 and "tile" or "hero"
  end
  return table.concat(found, " ")
end

describe("with y_sort", function()
  for name, layers in pairs({
    ["a tall tile"] = layer(1),
    ["a tile object"] = object(""),
    ["a spawned tile object"] = object("tree"),
  }) do
    it(name .. " is sorted by its foot, wherever its map is", function()
      assert.equal("tile hero", fronts(layers))
      assert.equal("tile hero", fronts(layers, { top = -300, scale = 2 }))
    end)
  end

  it("a flat tile is ground, unless its layer says otherwise", function()
    assert.equal("hero hero", fronts(layer(2)))
    assert.equal("tile hero", fronts(layer(2, "true")))
    assert.equal("hero hero", fronts(layer(1, "false")))
  end)

  it(
    "an isometric map's first layer is ground, and the rest stand in their cells' middles",
    function()
      local options = { orientation = "isometric", foot = 20 }
      assert.equal("hero hero", fronts(layer(1), options))
      assert.equal("tile hero", fronts(layer(0) .. layer(1), options))
    end
  )
end)
