-- Trials that start processes of their own. They run in manual_e2e.lua itself, and are also given a
-- fresh game from project.lua.
local assert = require("luassert")
local e2e = require("tests.e2e.support.harness")
local json = require("retrace").json

local function is_a_project_file(code, project)
  project:write("assets/project.json", code)
  project:output({ "check" })
end

local function assert_has(whole, part)
  for key, value in pairs(part) do
    if type(value) == "table" then
      assert_has(whole[key], value)
    else
      assert.equal(value, whole[key])
    end
  end
end

return {
  { "scenes", '"title"', is_a_project_file },
  { "shipping", '"icon"', is_a_project_file },
  { "input", '{ "actions": { "fire"', is_a_project_file },
  {
    "command-line",
    '"tick": 60',
    function(code, project)
      project:write(
        "scripts/score.lua",
        [[
      local rt = require("retrace")
      rt.shared("score", { best = 0 })
      return rt.behaviour()
    ]]
      )
      project:edit("assets/scenes/lift.json", '"oscillator"', '"score": {}, "oscillator"')
      local dump = project:output({ "run", "lift", "--ticks", 60, "--dump", "-" })
      assert_has(json.decode(dump), json.decode(code))
    end,
  },
  {
    "contributing",
    "e2e.project(",
    function(code, project)
      project:write("sample_e2e.lua", code)
      project:output({ "test", "--project", ".", project:path("sample_e2e.lua"), cwd = e2e.root })
    end,
  },
}
