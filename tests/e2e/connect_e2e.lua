local e2e = require("tests.e2e.support.harness")

local LIT_EYE, LIT_HEART, DARK_HEART = "#a5fff8", "#c9fffb", "#2f8f8f"

-- The middle of a cell of an 8 x 6 board, in the view.
local function cell(x, y)
  return 468 + (x - 3.5) * 78, 318 + (y - 2.5) * 78
end

local function wait_for_heart(screen, color)
  local x, y = cell(7, 0)
  screen:wait_for_color(x, y, color)
end

describe("Connect", function()
  after_each(e2e.cleanup)

  it("is won with the mouse in a real window, and the android opens its eyes", function()
    local project, screen = e2e.project({}), e2e.screen()
    local stage = "game.connect/game.stage=assets/stages/01-first-light.json"
    screen:focus(project:start({ "run", "connect", "--set", stage, screen = screen }))
    wait_for_heart(screen, DARK_HEART)
    screen:xdotool("mousemove", 468, 620, "mousedown", 1, "sleep", 0.2)
    screen:point(cell(4, 0))
    wait_for_heart(screen, LIT_HEART)
    screen:xdotool("mouseup", 1)
    screen:wait_for_color(1073, 202, LIT_EYE)
  end)

  it("has a stage edited and saved in a real window", function()
    local project, screen = e2e.project({}), e2e.screen()
    local game = project:start({ "run", "connect_editor", screen = screen })
    screen:focus(game)
    wait_for_heart(screen, DARK_HEART)
    screen:click(cell(7, 2))
    wait_for_heart(screen, LIT_HEART)
    screen:key("ctrl+s")
    screen:wait_for_color(680, 550, "#3fd0c9")
    screen:type(project:path("mine"))
    screen:key("Return")
    local saved = game:wait_until("the stage is saved", function()
      local found, text = pcall(project.read, project, "mine.json")
      return found and text
    end)
    assert.matches('"type": "mirror",%s+"cell": %[7, 2%]', saved)
  end)

  it("takes a new kind of piece from one file, and reloads its rule", function()
    local project = e2e.project({
      ["scripts/connect/pieces/lens.lua"] = [[
        return { title = "Lens", doc = "", draw = function() end, route = function() return "up" end }
      ]],
      ["scripts/witness.lua"] = [[
        local Witness = require("retrace").behaviour({})
        function Witness:start()
          local stage = assert(require("connect.stage_file").read("stage.json"))
          self.object:send("begin", stage)
          print("begun")
        end
        function Witness:on_won() print("won") end
        return Witness
      ]],
      ["assets/scenes/main.json"] = {
        objects = {
          { name = "board", components = { ["connect/board"] = { largest_cell = 64 } } },
          { prefab = "connect_android" },
          {
            components = {
              ["connect/play"] = { board = "board", android = "android" },
              witness = { enabled = true },
            },
          },
        },
      },
      ["stage.json"] = {
        size = { 3, 3 },
        pieces = {
          { type = "source", cell = { 0, 1 }, facing = "right" },
          { type = "lens", cell = { 1, 1 } },
          { type = "goal", cell = { 1, 2 } },
        },
      },
    })
    local game = project:start({ "run", "main", "--headless" })
    game:wait_for("begun")
    assert.equal("begun\n", game:stdout())
    project:edit("scripts/connect/pieces/lens.lua", '"up"', '"down"')
    game:wait_for("won")
  end)
end)
