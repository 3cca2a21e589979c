-- Where files go, and what is left behind.
local e2e = require("tests.e2e.support.harness")
local system = require("tests.e2e.support.system")

local SAVER = [[
local rt = require("retrace")
local Saver = rt.behaviour({})
function Saver:update()
  if rt.tick() == 1 then
    rt.save.write("one")
    print("saved")
  end
end
return Saver
]]

local function game()
  return e2e.project({
    ["assets/project.json"] = "{}",
    ["assets/scenes/main.json"] = '{ "objects": [{ "components": { "saver": {} } }] }',
    ["scripts/saver.lua"] = SAVER,
  })
end

local function names_in(folder, pattern)
  local names = {}
  for _, name in ipairs(system.list(folder)) do
    names[#names + 1] = name:find(pattern) and name or nil
  end
  return names
end

describe("folders", function()
  after_each(e2e.cleanup)

  it("ignore a relative XDG_DATA_HOME", function()
    local project, home = game(), system.temporary_folder()
    local env = { RETRACE_DATA = false, XDG_DATA_HOME = "here", HOME = home }
    project:start({ "run", "main", "--headless", env = env }):wait_for("saved")
    assert.is_false(project:exists("here"))
    assert.is_true(system.exists(home .. "/.local/share/retrace"))
  end)

  it("are named when they are links that lead outside the project", function()
    local project, outside = game(), system.temporary_folder()
    assert(os.rename(project:path("assets/scenes"), outside .. "/scenes"))
    e2e.output({ "ln", "-s", outside .. "/scenes", project:path("assets/scenes") })
    local process = project:start({ "run", "main", "--headless", "--ticks", "1" })
    process:wait()
    assert.matches("assets/scenes is a link that leads outside the project", process:stderr())
  end)

  it("lose the temporary files of a killed run, and keep those of a living one", function()
    local project, temporary = game(), system.temporary_folder()
    local env = { RETRACE_DATA = false, TMPDIR = temporary }
    local spec = [[it("saves", function()
      local play = require("retrace.testing")
      play.load("main")
      play.step(3)
      io.stdout:flush()
      while os.getenv("WAITS") do require("system").sleep(0.1) end
    end)]]
    project:write("tests/save_spec.lua", spec)
    local waiting =
      project:start({ "test", env = { RETRACE_DATA = false, TMPDIR = temporary, WAITS = "1" } })
    waiting:wait_for("saved")
    project:output({ "test", env = env })
    local kept = names_in(temporary, "^retrace")
    assert.equal(1, #kept)

    waiting:stop("KILL")
    project:output({ "test", env = env })
    assert.same({}, names_in(temporary, "^retrace"))

    local draft = (".retrace-%s.tmp"):format(kept[1]:match("%d+"))
    project:write(draft, "half a file")
    project:output({ "run", "main", "--headless", "--ticks", "1", "--dump", "dump.json" })
    assert.is_false(project:exists(draft))
  end)
end)
