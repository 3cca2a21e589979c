local e2e = require("tests.e2e.support.harness")
local support = require("tests.spec.tiled.support")

local TILESET = '<tileset tilewidth="16" tileheight="16"><image source="tiles.png"/>%s</tileset>'
local SOLID_TILE = '<tile id="0">' .. support.properties("solid:bool=true") .. "</tile>"

local function map(numbers, more)
  local text = [[<map width="3" height="1" tilewidth="16" tileheight="16">
    <tileset firstgid="1" source="../art/敵 é.tsx"/>%s%s</map>]]
  return text:format(support.layer("", numbers), more or "")
end

local function new_project(top)
  return e2e.project({
    [top .. "art/tiles.png"] = support.sheet(),
    [top .. "art/敵 é.tsx"] = TILESET:format(""),
    [top .. "maps/level.tmx"] = map("1,2,3"),
  })
end

describe("a Tiled map", function()
  after_each(e2e.cleanup)

  it("is previewed whole, however it was saved", function()
    local project = new_project("")
    local text = ('<?xml version="1.0" encoding="UTF-8"?>\n' .. map("3,\n2,1")):gsub("\n", "\r\n")
    local utf16 = text:gsub("敵 é", "\1 \233"):gsub(".", "%0\0"):gsub("\1%z", "\117\101")
    for _, bytes in ipairs({ "\239\187\191" .. text, "\255\254" .. utf16 }) do
      project:write("maps/level.tmx", bytes)
      project:output({
        "run",
        "maps/level.tmx",
        "--headless",
        "--ticks",
        1,
        "--screenshot",
        "shot.png",
      })
      local shot = e2e.picture(project:path("shot.png"))
      assert.same({ 48, 16 }, { shot.width, shot.height })
      assert.same({ "#0000ff", "#ff0000" }, { shot:color(8, 8), shot:color(40, 8) })
    end
  end)

  it("that is in no project stays in the folder it is given, and may misuse stock names", function()
    local stranger = support.properties("patrols:bool=true")
    local objects = '<objectgroup><object type="mover">' .. stranger .. "</object></objectgroup>"
    local outside = e2e.project({
      ["art/tiles.png"] = support.sheet(),
      ["art/敵 é.tsx"] = TILESET:format(""),
      ["maps/level.tmx"] = map("1,2,3", objects),
    })
    local function run_from(folder, ...)
      local level = outside:path("maps/level.tmx")
      return outside:run({ cwd = folder, "run", level, "--headless", "--ticks", 1, ... })
    end
    local played = run_from(outside.folder)
    assert.equal(0, played.status)
    assert.matches('^retrace: warning: [^\n]*unknown property "patrols"[^\n]*\n$', played.stderr)
    for _, folder in ipairs({ outside:path("maps"), outside.data }) do
      assert.matches("is outside the project.*%-%-project", run_from(folder).stderr)
      assert.equal(0, run_from(folder, "--project", outside.folder).status)
    end
  end)

  it("follows saves of the map and of its tileset, and outlasts a bad one", function()
    local project = new_project("")
    local game = project:start({ "run", "maps/level.tmx", "--headless" })
    local function wait_for_solids(count)
      game:wait_until(count .. " solids", function()
        return tonumber(project:run({ "eval", '#rt.tagged("map_solid")' }).stdout) == count
      end)
    end
    wait_for_solids(0)
    project:save("art/敵 é.tsx", TILESET:format(SOLID_TILE))
    wait_for_solids(1)
    project:save("maps/level.tmx", map("1,2,99"))
    game:wait_for("gid 99 is out of range")
    wait_for_solids(1)
    project:save("maps/level.tmx", map("1,2,1"))
    wait_for_solids(2)
  end)

  it("is refused by run and by check when it is bad", function()
    local project = new_project("assets/")
    assert.equal(0, project:run({ "check" }).status)
    project:write("assets/maps/level.tmx", map("1,2,3"):sub(1, -9))
    for _, command in ipairs({ { "check" }, { "run", "assets/maps/level.tmx", "--headless" } }) do
      local result = project:run(command)
      assert.equal(1, result.status)
      assert.matches("assets/maps/level.tmx:2:%d+: the XML ends too soon", result.stderr)
    end
  end)

  it("plays without a missing picture, which check reports", function()
    local project = new_project("assets/")
    local image = '<imagelayer><image source="sky.png" width="8" height="8"/></imagelayer>'
    project:write("assets/maps/level.tmx", map("1,2,3", image))
    local played = project:run({ "run", "assets/maps/level.tmx", "--headless", "--ticks", 1 })
    assert.equal(0, played.status)
    assert.matches("assets/maps/sky.png does not exist", played.stderr)
    assert.equal(1, project:run({ "check" }).status)
  end)
end)
