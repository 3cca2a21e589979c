-- The terminal's side of the control socket: finds the running game, asks it, and prints the reply.
local json = require("retrace.base.json")
local log = require("retrace.base.log")
local native = require("retrace.base.native")
local options = require("retrace.tools.cli.options")
local project = require("retrace.project.project")
local tables = require("retrace.base.tables")

native.include("platform/control.h")
local C = native.C

---@class retrace.Reply
---@field output? string[] for stdout
---@field notes? string[] for stderr
---@field problems? string[] for stderr; any makes the status 1

local channel = {}

local MOST_GAMES, TIMEOUT_SECONDS, STATUS_SECONDS = 64, 30, 1

---Where this project's games listen. On failure the reason is in `native.error`.
---@return any address a `ControlAddress`, or nil
function channel.address()
  local address = native.new("ControlAddress")
  if not C.control_address(address, nil, project.root, native.error) then
    return nil
  end
  return address
end

---@return retrace.Reply
local function ask(address, process_id, words, seconds)
  local bytes = native.new("Bytes")
  if not C.control_ask(address, process_id, json.encode(words), seconds, bytes, native.error) then
    return { problems = { native.error_message() } }
  end
  local reply = json.decode(native.take_string(bytes.data, bytes.size) or "")
  if type(reply) ~= "table" then
    return { problems = { "the game's answer was cut short" } }
  end
  return reply
end

---@return integer? process_id
---@return string? problem
local function choose_game(address, wanted)
  local found, games = native.new("int[?]", MOST_GAMES), {}
  for at = 1, C.control_find_games(address, found, MOST_GAMES) do
    games[at] = found[at - 1]
  end
  table.sort(games)
  if not games[1] then
    return nil, ("no game is running in %s; start one with `retrace run`"):format(project.root)
  elseif not wanted and #games == 1 then
    return games[1]
  elseif wanted and tables.index_of(games, wanted) then
    return wanted
  end
  local lines = {}
  if wanted then
    lines[1] = ("process %d is not a game in this project; these are:"):format(wanted)
  else
    lines[1] = ("%d games are running in this project; choose one:"):format(#games)
  end
  for _, game in ipairs(games) do
    local status = ask(address, game, { "status" }, STATUS_SECONDS).output
    lines[#lines + 1] = ("  --pid %-8d %s"):format(game, status and status[1] or "not answering")
  end
  return nil, table.concat(lines, "\n")
end

---@param words string[]
---@param wanted integer?
---@return retrace.Reply
local function send(words, wanted)
  local address = channel.address()
  if not address then
    return { problems = { native.error_message() } }
  end
  local game, problem = choose_game(address, wanted)
  if not game then
    return { problems = { problem } }
  end
  return ask(address, game, words, TIMEOUT_SECONDS)
end

---@param reply retrace.Reply
---@return integer status
local function print_reply(reply)
  for _, line in ipairs(reply.notes or {}) do
    io.stderr:write(line, "\n")
  end
  for _, line in ipairs(reply.output or {}) do
    io.stdout:write(line, "\n")
  end
  local problems = reply.problems or {}
  for _, line in ipairs(problems) do
    log.error(line)
  end
  return #problems > 0 and 1 or 0
end

---A command that hands its arguments to the running game.
---@param name string
---@param arguments string[]
---@param summary string
---@param flags? {name: string, doc: string}[] options that make it another request; one at a time
---@return retrace.Command
function channel.command(name, arguments, summary, flags)
  local pid = {
    name = "pid",
    value = "N",
    doc = "the game's process id, when several are running",
    read = options.number("a process id", function(id)
      return id % 1 == 0 and id > 0 and id < 2 ^ 31
    end),
  }
  local function run(given, values)
    local request = name
    for _, flag in ipairs(flags or {}) do
      if values[flag.name] and request ~= name then
        log.error(("--%s cannot go with `%s`; give one of them"):format(flag.name, request))
        return 2
      elseif values[flag.name] then
        request = name .. " --" .. flag.name
      end
    end
    return print_reply(send({ request, unpack(given) }, values.pid))
  end
  local all = tables.append(tables.copy(flags or {}), { pid })
  return { summary = summary, arguments = arguments, options = all, is_remote = true, run = run }
end

return channel
