-- Windows with its display scaled to 200%.
local counter = require("tests.e2e.support.counter")
local e2e = require("tests.e2e.support.harness")
local wine = require("tests.dist.wine")

local POINTER = [[
local rt = require("retrace")
local Pointer = rt.behaviour({})
function Pointer:update()
  if rt.input.pressed("mouse_left") then
    local at = rt.input.pointer()
    print(("clicked %d %d in %d x %d"):format(at.x, at.y, rt.window.actual_size()))
  end
end
function Pointer:draw()
  rt.draw.rect(100, 0, 0.5, 200, "#ffffff")
end
return Pointer
]]

local function set_dots_per_inch(count)
  local key = "HKCU\\Control Panel\\Desktop"
  local words = { "add", key, "/v", "LogPixels", "/t", "REG_DWORD", "/d", count, "/f" }
  words.program = "reg"
  e2e.project():output(wine.command(words))
end

describe("on a high-DPI screen", function()
  setup(function()
    wine.start()
    set_dots_per_inch(192)
  end)
  teardown(function()
    set_dots_per_inch(96)
    e2e.cleanup()
  end)

  it("a window is measured in points, and drawn in all its pixels", function()
    local project = counter.project({
      ["scripts/counter.lua"] = POINTER,
      ["assets/scenes/main.json"] = {
        view = { size = { 640, 300 }, background = "#ff0000" },
        objects = { { components = { counter = {} } } },
      },
    })
    local game = project:start(wine.command({ "run" }))
    local window = wine.window(game, "Retrace")
    wine.screen:wait_for_color(640, 400, "#ff0000")
    local shape = wine.screen:xdotool("getwindowgeometry", "--shell", window)
    assert.matches("WIDTH=1280\nHEIGHT=600\n", shape)

    -- A line of half a point is one whole pixel. Windows would have blurred it over two.
    local top = tonumber(shape:match("Y=(%d+)"))
    local picture = wine.screen:picture()
    assert.same(
      { "#ff0000", "#ffffff", "#ff0000" },
      { picture:color(199, 300), picture:color(200, 300), picture:color(201, 300) }
    )

    wine.screen:xdotool("windowfocus", "--sync", window)
    game:wait_until("it takes a click", function()
      wine.screen:click(400, top + 100)
      return game:stdout():find("clicked 200 50 in 640 x 300")
    end)
    game:stop("KILL")
  end)
end)
