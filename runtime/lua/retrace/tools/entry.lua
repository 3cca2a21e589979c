-- The entry points that script/host.c calls: the command line, and the frames of a running game.
local embedded = require("retrace.embedded")
local files = require("retrace.base.files")
local folder = require("retrace.base.folder")
local log = require("retrace.base.log")
local options = require("retrace.tools.cli.options")
local project = require("retrace.project.project")
local tables = require("retrace.base.tables")
local wording = require("retrace.base.wording")

local entry = {}

local WRONG_USAGE = 2

---@param name string
---@return retrace.Command
local function command_named(name)
  return require("retrace.tools.commands." .. name)
end

---@return string
local function overview()
  local lines =
    { "Retrace runs 2D games written in Lua, and reloads them as you edit.", "", "Usage:" }
  for _, name in ipairs(folder("tools/commands")) do
    local command = command_named(name)
    lines[#lines + 1] = ("  %-28s %s"):format(options.usage(name, command), command.summary)
  end
  lines[#lines + 1] = "\nEvery command takes --project DIR and --help."
  return table.concat(lines, "\n")
end

---@param problem string
---@param command? string
---@return integer
local function wrong_usage(problem, command)
  log.error(problem)
  log.note(("see `retrace %s--help`"):format(command and command .. " " or ""))
  return WRONG_USAGE
end

---@param command retrace.Command
---@param arguments string[]
---@param chosen string?
---@return string? problem
local function open_project(command, arguments, chosen)
  if chosen and files.kind(chosen) ~= "folder" then
    return ("--project: %s is not a folder"):format(wording.show(chosen))
  end
  local preferred = command.project_for and command.project_for(arguments)
  project.open(chosen or preferred or project.locate(".") or ".")
  return nil
end

---@param words string[]
---@return integer status or HOST_GAME_STARTED
function entry.run_command(words)
  -- `retrace --project DIR run` reads as naturally as the other way round.
  if words[1] == "--project" and words[3] then
    table.insert(words, 1, table.remove(words, 3))
  end
  local name = table.remove(words, 1)
  if name == "--version" then
    print("retrace " .. embedded.version)
    return 0
  elseif name == "--help" or name == "-h" or name == "help" then
    print(overview())
    return 0
  elseif not name then
    io.stderr:write(overview(), "\n")
    return WRONG_USAGE
  elseif not tables.index_of(folder("tools/commands"), name) then
    return wrong_usage(wording.unknown("command", name, folder("tools/commands")))
  end
  local command = command_named(name)
  local arguments, values = options.parse(command, words)
  if type(values) == "string" then
    return wrong_usage(values, name)
  elseif values.help then
    print(options.help(name, command))
    return 0
  end
  ---@cast arguments string[]
  local problem = open_project(command, arguments, values.project)
  if problem then
    return wrong_usage(problem, name)
  end
  if not command.is_remote then
    require("retrace.app.world").create()
  end
  return command.run(arguments, values)
end

-- Loaded on first use, so that a command which plays nothing need not load the engine.
for _, name in ipairs({ "begin_frame", "tick", "end_frame", "is_running", "finish" }) do
  entry[name] = function(...)
    return require("retrace.tools.run.frames")[name](...)
  end
end

return entry
