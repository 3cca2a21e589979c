-- retrace run
local files = require("retrace.base.files")
local folder = require("retrace.base.folder")
local limits = require("retrace.cli.limits")
local log = require("retrace.base.log")
local native = require("retrace.native")
local options = require("retrace.cli.options")
local project = require("retrace.project.project")

native.include("script/host.h")

local FAILED, WRONG_USAGE = 1, 2

---@param scene string?
---@return boolean
local function is_path(scene)
  return scene ~= nil and scene:find("%.%a%w*$") ~= nil
end

---@param text string
---@return {path: string, value: string}?
---@return string expected
local function read_override(text)
  local path, value = text:match("^([^=]+)=(.*)$")
  return path and { path = path, value = value }, "PATH=VALUE"
end

---Leaves stdout to the dump.
local function print_to_stderr()
  io.output(io.stderr)
  rawset(_G, "print", function(...)
    local words = { ... }
    for at = 1, select("#", ...) do
      words[at] = tostring(words[at])
    end
    io.stderr:write(table.concat(words, "\t") .. "\n")
  end)
end

---@param name string?
---@param overrides {path: string, value: string}[]
---@return retrace.Document?
---@return integer? status
local function open_scene(name, overrides)
  local manifest = require("retrace.project.manifest")
  local scene
  local _, problem = manifest.load()
  if not problem then
    local path = is_path(name)
      and (
        files.real_path(name --[[@as string]]) or files.absolute(name --[[@as string]])
      )
    scene, problem = require("retrace.scene.document").open(path or name or manifest.first_scene())
  end
  if not scene then
    log.error(problem --[[@as string]])
    return nil, FAILED
  end
  for _, override in ipairs(overrides) do
    _, problem =
      require("retrace.scene.tweaks").override(scene, override.path, override.value, true)
    if problem then
      log.error("--set " .. problem)
      return nil, WRONG_USAGE
    end
  end
  return scene
end

---@param values table<string, any>
---@return string? problem
local function open_window(values)
  if values.headless then
    return nil
  end
  local display = require("retrace.display")
  if not display.available() then
    local remedy = "there is no display to open a window on; use --headless, or --ticks N"
    return not values.ticks and remedy or nil
  end
  local title = require("retrace.project.manifest").values.title
  local ok, problem = display.open(title, { vsync = not values.ticks })
  require("retrace.cli.session").has_window = ok or false
  return problem
end

---@return integer
local function fresh_seed()
  return math.floor(require("retrace.sim.timings").now() * 1e6 + os.time()) % 2 ^ 31
end

---@param arguments string[]
---@param values table<string, any>
---@return integer
local function run(arguments, values)
  limits.apply(values)
  if values.dump == "-" then
    print_to_stderr()
  end
  require("retrace")
  local session = require("retrace.cli.session")
  session.options = values
  session.is_development = not (values.release or values.ticks)
  project.has_temporary_data = values.ticks ~= nil

  local scene, status = open_scene(arguments[1], values.set or {})
  if not scene then
    return status --[[@as integer]]
  end
  local problem = open_window(values)
  if problem then
    log.error(problem)
    return FAILED
  end
  for _, tool in ipairs(session.is_development and folder("tools") or {}) do
    require("retrace.tools." .. tool)
  end
  local seed = values.seed or (values.ticks and 0 or fresh_seed())
  problem = require("retrace.scene.scenes").begin_game(scene, seed)
  if problem then
    log.error("--set " .. problem)
    return WRONG_USAGE
  elseif not values.ticks then
    return native.C.HOST_GAME_STARTED
  end
  session.run_ticks(values.ticks)
  return session.finish()
end

---@type retrace.Command
return {
  summary = "Runs a scene, by name or by path, and reloads files as they change.",
  arguments = { "[SCENE]" },
  options = {
    { name = "headless", doc = "no window and no sound" },
    {
      name = "ticks",
      value = "N",
      doc = "run N ticks as fast as possible, then exit; a script error exits 1",
      read = options.number("a whole number of ticks", function(count)
        return count >= 0 and count % 1 == 0
      end),
    },
    {
      name = "set",
      value = "PATH=VALUE",
      doc = "override a value before anything starts; repeatable, and never saved",
      repeats = true,
      read = read_override,
    },
    {
      name = "seed",
      value = "N",
      doc = "seed math.random (default: a fresh seed, or 0 with --ticks)",
      read = options.number("a whole number", function(seed)
        return seed % 1 == 0 and math.abs(seed) < 2 ^ 50
      end),
    },
    { name = "screenshot", value = "FILE", doc = "write the last frame as a PNG" },
    { name = "dump", value = "FILE", doc = "write the last state as JSON; - is stdout" },
    { name = "release", doc = "as a player gets it: no watching, tools or watchdog" },
    limits.watchdog,
    limits.memory,
  },
  project_from = function(arguments)
    return is_path(arguments[1]) and files.folder_of(arguments[1]) or nil
  end,
  run = run,
}
