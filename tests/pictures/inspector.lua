-- Makes docs/images/retrace.gif and inspector.png from the frames of a real window. It needs
-- ImageMagick, and is not part of the test suite:
--
--   build/retrace test tests/pictures/inspector.lua
--
-- luacheck: std +busted
local e2e = require("tests.e2e.support.harness")
local json = require("retrace").json

local IMAGES = e2e.root .. "/docs/images/"

-- The view, the timeline and the properties.
local CROP = "1072x459+208+40"

-- The input of a jump that falls short, by the tick in which it is given.
local JUMP = { [0] = "press('right')", [27] = "press('space')", [72] = "release('right')" }
local JUMP_TICKS, TICKS_A_FRAME = 102, 3

describe("the manual's pictures", function()
  after_each(e2e.cleanup)

  it("show a jump being retraced", function()
    local project, screen = e2e.project({}), e2e.screen()
    local game = project:start({ "run", "platforms", screen = screen })
    local animation, count = { "convert" }, 0

    local function eval(code)
      return json.decode(project:output({ "eval", code }))
    end

    local function capture(path)
      -- Each answer takes a frame, so by the last the change is on the screen.
      for _ = 1, 2 do
        eval("0")
      end
      e2e.output({ "import", "-window", "root", path, env = { DISPLAY = screen.display } })
    end

    local function add_frame(hundredths)
      count = count + 1
      local path = project:path(count .. ".png")
      capture(path)
      table.move({ "-delay", hundredths, path }, 1, 3, #animation + 1, animation)
    end

    local function place_of(label, fraction)
      eval("0")
      local code =
        "local b = require('retrace.tools.inspector').ui:find(%q) return b.x + b.width * %f, b.y + 12"
      local x, y = unpack(eval(code:format(label, fraction or 0.5)))
      return math.floor(x), math.floor(y)
    end

    screen:focus(game)
    screen:key("F1")
    e2e.sleep(6) -- for the graph to fill
    screen:key("F6")
    screen:key("shift+F5")
    screen:click(place_of("player"))
    screen:click(place_of("Auto"))
    screen:click(place_of("Console"))
    screen:type("it:get('platformer').jump_speed")
    screen:key("Return")
    screen:click(place_of("Find a property"))
    screen:type("jump")
    screen:key("Return")
    screen:xdotool("mousemove", 250, 400, "click", "--repeat", 3, 4)

    for tick = 0, JUMP_TICKS, TICKS_A_FRAME do
      if JUMP[tick] then
        eval("require('retrace.testing')." .. JUMP[tick])
      end
      add_frame((tick == 0 or tick == JUMP_TICKS) and 90 or 5)
      if tick < JUMP_TICKS then
        eval(("require('retrace.testing').step(%d)"):format(TICKS_A_FRAME))
      end
    end

    local x, y = place_of("jump_speed", 0.33)
    screen:xdotool("mousemove", x, y, "mousedown", 1)
    for step = 1, 5 do
      screen:point(x + 2 * step, y)
      eval("0")
      e2e.sleep(0.5)
      add_frame(step == 5 and 250 or 35)
    end
    screen:xdotool("mouseup", 1)
    assert.is_true(eval("rt.find('player').y < rt.find('ledge').y"))

    screen:click(place_of("Find a property"))
    screen:key("ctrl+a")
    screen:type("platformer")
    screen:key("Return")
    screen:point(700, 640)
    capture(IMAGES .. "inspector.png")

    local finish = { "-crop", CROP, "+repage", "-resize", "880x", "+dither", "-layers", "Optimize" }
    table.move(finish, 1, #finish, #animation + 1, animation)
    animation[#animation + 1] = IMAGES .. "retrace.gif"
    e2e.output(animation)
  end)
end)
