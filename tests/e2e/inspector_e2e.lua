local e2e = require("tests.e2e.support.harness")

local SCRIPT = [[
local rt = require("retrace")
local Drift = rt.behaviour({ properties = { speed = { default = 0, min = 0, max = 100 } } })
function Drift:update(dt)
  self.object.x = math.min(640, self.object.x + self.speed * 8 * dt)
  assert(not rt.input.pressed("mouse_left"), "a click reached the game")
end
return Drift
]]

local SCENE = [[
{ "objects": [
  { "name": "box", "position": [200, 360], "components": {
    "drift": { "speed": 0 }, // tune this
    "shape": { "size": [120, 120], "color": "#ff0000" } } } ] }
]]

local FILE = "assets/scenes/main.json"

describe("the inspector in a real window", function()
  after_each(e2e.cleanup)

  it("changes the motion as a slider is dragged, and saves it for the next run", function()
    local project = e2e.project({ ["scripts/drift.lua"] = SCRIPT, [FILE] = SCENE })
    local screen = e2e.screen()
    local game = project:start({ "run", "main", screen = screen })

    local function box_of(label)
      local code = ("require('retrace.tools.inspector').ui:find(%q)"):format(label)
      code = ("local box = %s; return box.x, box.y, box.width, box.height"):format(code)
      local text = game:wait_until(label .. " appears", function()
        return project:run({ "eval", code }).stdout:match("^%[.*%]")
      end)
      local x, y, width, height = unpack(require("retrace").json.decode(text))
      return math.floor(x), math.floor(y + height / 2), math.floor(width)
    end

    screen:focus(game)
    screen:wait_for_color(200, 360, "#ff0000")
    screen:key("F1")
    local left, middle, width = box_of("View")
    local function in_view(x)
      return left + math.floor(x * width / 1280), middle + 15
    end
    local x, y = in_view(200)
    screen:wait_for_color(x, y, "#ff0000")
    screen:click(x, y)

    local track, level, length = box_of("speed")
    screen:xdotool("mousemove", track + 6, level, "mousedown", 1)
    screen:xdotool("mousemove", track + length + 30, level, "mouseup", 1)
    x, y = in_view(680)
    screen:wait_for_color(x, y, "#ff0000")

    screen:key("ctrl+s")
    game:wait_until("it saves", function()
      return game:stderr():find("saved 1 tweak")
    end)
    assert.equal(SCENE:gsub('"speed": 0', '"speed": 100'), project:read(FILE))
    game:stop()
    assert.not_matches("unsaved", game:stderr())

    game = project:start({ "run", "main", screen = screen })
    screen:focus(game)
    screen:wait_for_color(680, 360, "#ff0000")
  end)
end)
