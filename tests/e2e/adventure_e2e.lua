local e2e = require("tests.e2e.support.harness")
local rt = require("retrace")

local SPEC = [[
local rt, play = require("retrace"), require("retrace.testing")
local player, widgets = require("tests.player"), require("retrace.testing.widgets")
it("plays", function()
  play.load("adventure")
  %s
end)
]]

local ROOM = {
  objects = {
    { components = { shape = { size = { 800, 600 } }, walkable = {} } },
    { name = "hero", components = { walker = { input_hold = 0 } } },
    { name = "bell", components = { interactable = { rules = "bell" } } },
  },
}

local BELL = [[
local rt = require("retrace")
return { { run = {
  function()
    print("ringing")
    io.stdout:flush()
    rt.wait_until(function() return rt.shared("flags").go end)
  end,
  { set = "heard", to = "old" },
} } }
]]

describe("an adventure", function()
  after_each(e2e.cleanup)

  it("is saved halfway, and finished in a new process", function()
    local project = e2e.project({
      ["tests/player.lua"] = rt.files.read("tests/spec/adventure/player.lua"),
      ["tests/first_spec.lua"] = SPEC:format([[player.first_half() widgets.click("Save")]]),
      ["tests/second_spec.lua"] = SPEC:format([[
        widgets.click("Load")
        assert.equal("adventure/quay", rt.scene())
        assert.is_false(rt.find("hat").active)
        player.second_half()
        assert.is_true(rt.shared("flags").ended)]]),
    })
    for _, spec in ipairs({ "tests/first_spec.lua", "tests/second_spec.lua" }) do
      assert.matches("1 success / 0 failures", project:output({ "test", spec }))
    end
  end)

  it("is played with a real mouse", function()
    local project, screen = e2e.project(), e2e.screen()
    local game = project:start({ "run", "adventure/quay", screen = screen })
    screen:focus(game)
    screen:wait_for_color(760, 461, "#6a5cc0") -- the hat's brim, once the room has faded in
    screen:click(930, 620)
    game:wait_until("the boot to be picked up", function()
      return project:run({ "get", "shared.story.items" }).stdout:find("boot")
    end)
  end)

  it("takes flags and items from the command line", function()
    local dump = e2e.project():output({
      "run",
      "adventure/tower",
      "--headless",
      "--ticks",
      1,
      "--dump",
      "-",
      "--set",
      "shared.flags.night=true",
      "--set",
      'shared.story.items=["key"]',
    })
    local state = rt.json.decode(dump).shared
    assert.same({ true, { "key" } }, { state.flags.night, state.story.items })
  end)

  it("fails retrace check while a module that it names is missing", function()
    local owners = { interactable = "rules", room = "rules", inventory = "catalog" }
    for behaviour, key in pairs(owners) do
      local scene = { objects = { { components = { [behaviour] = { [key] = "rooms.porch" } } } } }
      local project = e2e.project({ ["assets/scenes/main.json"] = scene })
      local problems = project:run({ "check" }).stderr
      assert.matches("main.json:%d+.*there is no scripts/rooms/porch.lua", problems)
      project:write("scripts/rooms/porch.lua", "return {}")
      project:output({ "check" })
    end
  end)

  it("runs edited rules from the next reaction on, and then takes clicks again", function()
    local project = e2e.project({ ["scripts/bell.lua"] = BELL, ["assets/scenes/main.json"] = ROOM })
    local game = project:start({ "run", "main", "--headless" })
    local function wait_for(code, value)
      game:wait_until(code, function()
        return project:run({ "eval", code }).stdout == value .. "\n"
      end)
    end
    wait_for('rt.find("hero"):get("walker"):use(rt.find("bell"))', "true")
    game:wait_for("ringing")
    project:edit("scripts/bell.lua", '"old"', '"new"')
    wait_for('require("bell")[1].run[2].to', '"new"')
    wait_for('rt.find("hero"):get("walker"):takes_clicks()', "false")
    project:output({ "set", "shared.flags.go", "true" })
    wait_for('rt.shared("flags").heard', '"new"')
    wait_for('rt.find("hero"):get("walker"):takes_clicks()', "true")
  end)
end)
