-- A window that cannot be seen.
local e2e = require("tests.e2e.support.harness")

-- It speaks once 30 ticks have passed without a frame.
local WATCHER = [[
local rt = require("retrace")
local Watcher = rt.behaviour({})
local unseen = 0
function Watcher:draw()
  unseen = 0
  rt.draw.mask(function()
    rt.draw.rect(0, 0, 2000, 50)
  end)
  rt.draw.rect(0, 0, 2000, 2000, "#ff0000")
end
function Watcher:update()
  unseen = unseen + 1
  if unseen == 30 then
    print("unseen with #ff0000")
  end
end
return Watcher
]]

describe("a hidden window", function()
  after_each(e2e.cleanup)

  it("ticks and reloads without drawing, and shows the result when it is back", function()
    local project = e2e.project({
      ["scripts/watcher.lua"] = WATCHER,
      ["assets/scenes/main.json"] = {
        view = { size = { 640, 480 }, background = "#0000ff" },
        objects = { { components = { watcher = {} } } },
      },
    })
    local screen = e2e.screen(640, 480)
    local game = project:start({ "run", "main", screen = screen })
    screen:wait_for_color(10, 10, "#ff0000")
    screen:wait_for_color(10, 100, "#0000ff")
    local window = screen:focus(game)
    screen:xdotool("windowunmap", "--sync", window)
    game:wait_for("unseen with #ff0000")
    project:write("scripts/watcher.lua", (WATCHER:gsub("#ff0000", "#00ff00")))
    game:wait_for("unseen with #00ff00")
    screen:xdotool("windowmap", "--sync", window)
    screen:wait_for_color(10, 10, "#00ff00")
  end)
end)
