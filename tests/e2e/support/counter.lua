-- A running game to edit. Its one behaviour counts ticks and prints "LABEL COUNT" in each, so a
-- test can tell which version of the code is running, and that no state was lost.
local Project = require("tests.e2e.support.project")

local counter = {}

-- The text of scripts/counter.lua. `extra` is more code, which starts on line 7.
function counter.script(label, extra)
  return table.concat({
    'local rt = require("retrace")',
    "local Counter = rt.behaviour({ properties = { step = 1 }, state = { count = 0 } })",
    "function Counter:update()",
    "  self.count = self.count + self.step",
    ('  print("%s " .. self.count)'):format(label),
    "end",
    extra or "",
    "return Counter",
  }, "\n")
end

-- A project whose scene `main` has the counter on an object named "meter". `files` add or replace.
function counter.project(files, folder_name)
  local project = Project.new({
    ["assets/project.json"] = { start = "main" },
    ["assets/scenes/main.json"] = '{ "objects": [{ "name": "meter", "components": { "counter": {} } }] }',
    ["scripts/counter.lua"] = counter.script("first"),
  }, folder_name)
  for path, contents in pairs(files or {}) do
    project:write(path, contents)
  end
  return project
end

-- Returns such a project, and its game once that is ticking.
function counter.start(files, ...)
  local project = counter.project(files)
  local game = project:start({ "run", "--headless", ... })
  game:wait_for("\n")
  return project, game
end

-- Raises unless the counts printed so far run 1, 2, 3... whatever their labels.
function counter.assert_unbroken(game)
  local expected = 1
  for count in game:stdout():gmatch("%a+ (%d+)\n") do
    if tonumber(count) ~= expected then
      game:fail(("the count was %s where %d was due"):format(count, expected))
    end
    expected = expected + 1
  end
end

-- Waits until the label has been printed for a third of a second from now on, which is long after
-- any file that has been saved is seen.
function counter.keeps_printing(game, label)
  game:skip_stdout()
  for _ = 1, 20 do
    game:wait_for(label .. " ")
  end
end

return counter
