-- Answers `retrace get`, `set`, `eval` and `save`. A request and its reply are each one line of JSON.
local address = require("retrace.scene.address")
local channel = require("retrace.tools.cli.channel")
local clock = require("retrace.core.sim.clock")
local document = require("retrace.scene.document")
local evaluate = require("retrace.tools.editing.evaluate")
local ffi = require("ffi")
local json = require("retrace.base.json")
local log = require("retrace.base.log")
local native = require("retrace.base.native")
local plain = require("retrace.core.schema.plain")
local retrace = require("retrace.app.retrace")
local saving = require("retrace.tools.editing.saving")
local unsaved = require("retrace.scene.unsaved")
local values = require("retrace.tools.editing.values")

native.include("platform/process.h")
local C = native.C

local control = {}

-- A flood of requests waits its turn, rather than holding up the frame.
local MOST_REQUESTS_A_FRAME = 8

---@type table<string, {arguments: integer, run: fun(...: string): retrace.Reply}>
local commands = {}

commands.status = {
  arguments = 0,
  run = function()
    local name = document.current and document.current.name
    return { output = { ("scene %s, tick %d"):format(name, clock.tick) } }
  end,
}

commands.get = {
  arguments = 1,
  run = function(path)
    local value, problem = address.get(path)
    if problem then
      return { problems = { ("%s: %s"):format(path, problem) } }
    end
    return { output = { json.encode(value) } }
  end,
}

commands.set = {
  arguments = 2,
  run = function(path, text)
    local _, problem = values.set_path(path, text)
    return { problems = { problem } }
  end,
}

commands.eval = {
  arguments = 1,
  run = function(code)
    local result = evaluate.run(code)
    return { output = { result.json }, notes = result.printed, problems = { result.problem } }
  end,
}

---@param destination? retrace.Destination
local function save_command(destination)
  local function run()
    local report = saving.save(destination)
    local is_idle = not (report.saved[1] or report.refused[1])
    return { output = is_idle and { "nothing to save" } or report.saved, problems = report.refused }
  end
  return { arguments = 0, run = run }
end

commands.save = save_command()
commands["save --to-prefab"] = save_command("prefab")
commands["save --to-default"] = save_command("default")

---The command that a request names, if it has the text that the command takes.
---@param words any
---@return table?
local function command_for(words)
  local command = type(words) == "table" and commands[words[1] or ""]
  if not command then
    return nil
  end
  for at = 1, command.arguments do
    if type(words[at + 1]) ~= "string" then
      return nil
    end
  end
  return command
end

---@param line string
---@return retrace.Reply
local function answer(line)
  local words = json.decode(line)
  local command = command_for(words)
  if not command then
    return { problems = { "the game did not understand the request" } }
  end
  local ok, reply = pcall(command.run, unpack(words, 2, command.arguments + 1))
  if not ok then
    return { problems = { tostring(reply) } }
  end
  return reply
end

---@type any a `ControlServer *`, or nil
local server
local request = native.new("ControlRequest")

function control.start()
  local place = channel.address()
  local opened = place and C.control_listen(place, C.process_id(), native.error)
  if opened == nil then
    log.warn(native.error_message() .. "; retrace get, set, eval and save will not reach this game")
  else
    server = opened
  end
end

---@type {client: integer, text: string}?
local unsent

local function send_reply()
  if unsent then
    C.control_reply(server, unsent.client, unsent.text, #unsent.text)
    unsent = nil
  end
end

---Answers the requests that are waiting. A long retrace takes many frames, and until it lands nothing
---is answered, so that a terminal never sees the past.
function control.run()
  if not server then
    return
  end
  for _ = 1, MOST_REQUESTS_A_FRAME do
    if retrace.progress() then
      return
    end
    send_reply()
    if not C.control_receive(server, request) then
      return
    end
    local line = ffi.string(request.text, request.size)
    unsent = { client = request.client, text = json.encode(answer(line)) }
  end
end

---Names what is unsaved, with the values, from which it can be done again.
local function list_unsaved()
  local names, settings = {}, {}
  for at, change in ipairs(saving.pending()) do
    names[at] = unsaved.describe(change)
    if change.field or change.setting then
      table.insert(
        settings,
        ("  %s = %s"):format(names[at], json.encode(plain.to_json(change.value)))
      )
    end
  end
  if names[1] then
    local message = "quit with %s unsaved: %s"
    log.warn(message:format(saving.count_text(#names), table.concat(names, ", ")))
  end
  for _, line in ipairs(settings) do
    log.note(line)
  end
end

---@return boolean
function control.has_unsaved()
  return saving.pending()[1] ~= nil
end

---Names what is unsaved, and stops listening.
function control.stop()
  list_unsaved()
  if server then
    send_reply()
    C.control_close(server)
    server = nil
  end
end

return control
