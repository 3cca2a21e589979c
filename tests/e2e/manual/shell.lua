-- Types the manual's commands into a real shell, in the game of project.lua.
local assert = require("luassert")
local e2e = require("tests.e2e.support.harness")
local elsewhere = require("tests.e2e.manual.elsewhere")

local shell = {}

local PLACEHOLDERS = { NAME = true, DIR = true, PATH = true, CODE = true, SCENE = true }

-- A reader ends `run` by closing its window; here it ends after a few ticks. `edit` has no such
-- option, so `shell.type` ends that.
local RETRACE = [[
retrace() {
  case "$1 $*" in
    run*--ticks*) "$RETRACE" "$@" ;;
    run*) "$RETRACE" "$@" --ticks 5 ;;
    edit\ *) exec "$RETRACE" "$@" ;;
    *) "$RETRACE" "$@" ;;
  esac
}
]]

local function is_covered_elsewhere(line)
  local job = line:match("^%./dev ([%w-]+)")
  if job then
    assert.matches("\n  " .. job .. " ", e2e.read(e2e.root .. "/dev"), 1, true)
  end
  for _, entry in ipairs(elsewhere.commands) do
    if line:sub(1, #entry[1]) == entry[1] then
      return true
    end
  end
  return false
end

local function answers(project, folder)
  return project:run({ "eval", "0", "--project", folder or "." }).status == 0
end

-- Starts the game that `get`, `set`, `eval` and `save` talk to, held at its start.
local function ensure_game(project)
  if not project.game then
    project.game = project:start({ "run", "level", "--headless" })
    project.game:wait_until("it answers", function()
      return answers(project)
    end)
    project:output({ "eval", "rt.seek(0)" })
  end
end

-- Runs a line that must succeed, and returns what it printed; or nil, if another test covers it.
function shell.type(project, line)
  if is_covered_elsewhere(line) then
    return nil
  end
  local name = line:match("^retrace (%a+)")
  if name == "get" or name == "set" or name == "eval" or name == "save" then
    ensure_game(project)
  end
  local command = { "-ec", RETRACE .. line, program = "sh", env = { RETRACE = e2e.binary } }
  if not line:find("retrace edit%f[%W]") then
    return project:output(command)
  end
  command.screen = e2e.screen()
  local editor = project:start(command)
  editor:wait_until("the editor answers", function()
    return answers(project, line:match("cd (%S+)"))
  end)
  return editor:stop().stdout
end

-- Runs a `sh` block, or a `console` block, whose commands must print what it shows.
function shell.follow(project, block)
  if block.language == "sh" then
    for line in block.code:gmatch("[^\n]+") do
      shell.type(project, line)
    end
    return
  end
  for line, printed in block.code:gmatch("%$ ([^\n]+)\n([^$]*)") do
    assert.equal(printed, shell.type(project, line))
  end
end

-- The help of each command, as it has been asked for.
local helps = {}

local function has_placeholder(line)
  for word in line:gmatch("%u+") do
    if PLACEHOLDERS[word] then
      return true
    end
  end
  return line:find("[", 1, true) ~= nil
end

-- Runs a command that a sentence or a table quotes. One that is only named, or has a PLACEHOLDER,
-- is looked up in the help instead, with its options.
function shell.try_quoted(project, line)
  if is_covered_elsewhere(line) then
    return
  elseif not (line:find("^retrace %l+$") or has_placeholder(line)) then
    shell.type(project, line)
    return
  end
  local name = line:match("^retrace (%l+)") or "run"
  helps[name] = helps[name] or project:output({ name, "--help" })
  for option in line:gmatch("%-%-[%l-]+") do
    assert.matches(option, helps[name], 1, true)
  end
end

return shell
