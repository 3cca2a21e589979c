-- Runs the Windows build under wine, in the WINEPREFIX that `./dev test-dist` sets.
--
-- Wine takes seconds to start and keeps to one display, so a file of tests shares one session:
-- `setup(wine.start)` and `teardown(e2e.cleanup)`.
local e2e = require("tests.e2e.support.harness")
local system = require("tests.e2e.support.system")

local wine = {}

wine.PREFIX = assert(os.getenv("WINEPREFIX"), "run these tests with ./dev test-dist")
wine.RETRACE = e2e.root .. "/build/dist/windows/retrace.exe"

function wine.start()
  wine.screen = e2e.screen()
  local env = { DISPLAY = wine.screen.display }
  e2e.output({ "wineserver", "--persistent", env = env })
  system.defer(function()
    e2e.run({ "wineserver", "--kill" })
    e2e.run({ "wineserver", "--wait" })
  end)
  e2e.output({ "wineboot", "--init", env = env, seconds = 600 })
end

-- What to give a project's `run`, `start` or `output` to have Windows do it. `program` is an .exe.
function wine.command(arguments)
  return {
    program = "wine",
    screen = wine.screen,
    cwd = arguments.cwd,
    env = arguments.env,
    seconds = 240,
    arguments.program or wine.RETRACE,
    unpack(arguments),
  }
end

-- How Windows names a file of this machine's.
function wine.path(path)
  return "Z:" .. path:gsub("/", "\\")
end

-- Where Windows keeps the user's saves.
function wine.app_data()
  for _, user in ipairs(system.list(wine.PREFIX .. "/drive_c/users")) do
    if user ~= "Public" then
      return ("%s/drive_c/users/%s/AppData/Roaming"):format(wine.PREFIX, user)
    end
  end
end

-- Waits for a window with this title, and returns its id.
function wine.window(process, title)
  local search = { "xdotool", "search", "--onlyvisible", "--name", "^" .. title .. "$" }
  search.env = { DISPLAY = wine.screen.display }
  return process:wait_until("it opens the window " .. title, function()
    return e2e.run(search).stdout:match("%d+")
  end)
end

return wine
