-- A recording from one system replays bit for bit on the other.
local e2e = require("tests.e2e.support.harness")
local random_input = require("tests.e2e.support.random_input")
local rt = require("retrace")
local wine = require("tests.dist.wine")

local SECONDS = e2e.long and 120 or 10

local SYSTEMS = {
  linux = function(arguments)
    return arguments
  end,
  windows = wine.command,
}

describe("a recording", function()
  setup(wine.start)
  teardown(e2e.cleanup)

  local function play(project, system, ...)
    return project:output(
      SYSTEMS[system]({ "run", "--headless", "--dump", "-", seconds = 240, ... })
    )
  end

  for seed, file in ipairs(assert(rt.files.list("assets/scenes"))) do
    local scene = file:match("^(.*)%.json$")
    if scene then
      it("of " .. scene .. " replays from Linux to Windows, and the other way", function()
        for from, to in pairs({ linux = "windows", windows = "linux" }) do
          local project = e2e.project({ ["typed.jsonl"] = random_input(seed + #from, SECONDS) })
          local recorded = play(
            project,
            from,
            scene,
            "--replay",
            "typed.jsonl",
            "--record",
            "run.jsonl",
            "--seed",
            seed
          )
          assert.equal(SECONDS, select(2, project:read("run.jsonl"):gsub('"hash"', "")))
          assert.is_true(
            recorded == play(project, to, scene, "--replay", "run.jsonl"),
            "from " .. from
          )
        end
      end)
    end
  end
end)
