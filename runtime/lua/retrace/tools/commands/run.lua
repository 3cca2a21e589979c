-- retrace run
local files = require("retrace.base.files")
local limits = require("retrace.tools.cli.limits")
local options = require("retrace.tools.cli.options")
local paths = require("retrace.base.paths")
local project = require("retrace.project.project")

---@param scene string?
---@return boolean
local function is_path(scene)
  return scene ~= nil and scene:find("%.%a%w*$") ~= nil
end

---The project that a scene's file is in, or the folder that stands for one round a stray map.
---@param arguments string[]
---@return string?
local function project_for(arguments)
  local folder = is_path(arguments[1]) and files.real_path(paths.folder_of(arguments[1]))
  if not folder then
    return nil
  end
  return project.locate(folder)
    or require("retrace.features.tilemap.strays").project_for(arguments[1])
end

---@param text string
---@return retrace.Override?
---@return string expected
local function read_override(text)
  local path, value = text:match("^([^=]+)=(.*)$")
  return path and { path = path, value = value, is_text = true }, "PATH=VALUE"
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
    { name = "record", value = "FILE", doc = "write the input, as JSON Lines, for --replay" },
    { name = "replay", value = "FILE", doc = "play a recording; exits 1 where it diverges" },
    { name = "verify", doc = "check that the game replays and saves exactly, while it plays" },
    { name = "profile", doc = "print the cost of each behaviour and subsystem at the end" },
    { name = "release", doc = "as a player gets it: no watching, tools or watchdog" },
    { name = "no-jit", doc = "interpret all Lua, which gives the same results more slowly" },
    limits.watchdog,
    limits.memory,
  },
  project_for = project_for,
  run = function(arguments, values)
    limits.apply(values)
    local scene = arguments[1]
    if is_path(scene) then
      scene = files.real_path(scene) or paths.absolute(scene)
    end
    return require("retrace.tools.run.launch")(scene, values)
  end,
}
