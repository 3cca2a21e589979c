-- retrace pack
local files = require("retrace.base.files")
local limits = require("retrace.tools.cli.limits")
local log = require("retrace.base.log")
local paths = require("retrace.base.paths")
local project = require("retrace.project.project")
local wording = require("retrace.base.wording")

local FAILED, WRONG_USAGE = 1, 2

---The path with no links in it, even if its last parts do not exist yet.
---@param path string absolute
---@return string
local function resolve(path)
  local real, folder = files.real_path(path), paths.folder_of(path)
  if real or folder == path then
    return real or path
  end
  return paths.absolute("./" .. paths.name_of(path), resolve(folder))
end

---@param out string
---@param included string[]
---@param target retrace.PackTarget
---@return string? problem
local function place_problem(out, included, target)
  for _, top in ipairs({ "scripts", "assets", unpack(included) }) do
    if paths.relative(out .. "/", resolve(project.root .. "/" .. top)) then
      return ("%s is among the files that are packed; choose a folder outside %s"):format(out, top)
    end
  end
  local is_earlier_pack = files.kind(out .. "/" .. target.launcher)
    and files.kind(out .. "/" .. target.marker)
  local names = files.list(out)
  if paths.relative(project.root .. "/", out) then
    return out .. " holds the project itself; choose a new folder"
  elseif files.kind(out) and not is_earlier_pack and not (names and #names == 0) then
    return out
      .. " already exists and is not a game packed for this system; choose a new or empty folder"
  end
  return nil
end

---Says which examples are shipped and why, leaving out those that only other examples name.
---@param examples retrace.LibraryFile[]
local function report_examples(examples)
  if #examples == 0 then
    return
  end
  print("The game uses these examples, which are packed with what they need:")
  local is_example = {}
  for _, example in ipairs(examples) do
    is_example[example.file] = true
    if not is_example[example.named_in] then
      print(("  %s, for %s"):format(example.file, example.named_in))
    end
  end
end

---@param values table<string, any>
---@param included string[]
---@return string? problem
local function pack(values, included)
  local target = require("retrace.tools.pack.targets")[values.target]
  local out = resolve(paths.absolute(values.out))
  local runtime, problem =
    require("retrace.tools.pack.runtimes").find(values.target, values.runtime)
  problem = place_problem(out, included, target) or problem
  if problem or not runtime then
    return problem
  end
  local packed, refusal = require("retrace.tools.pack.contents").gather(included, runtime)
  if not packed then
    return refusal
  end
  report_examples(packed.examples)
  problem = require("retrace.tools.pack.delivery")(packed, target, out)
  if not problem then
    print(("Packed %s/%s and %s%s"):format(out, target.launcher, out, target.extension))
  end
  return problem
end

---@param values table<string, any>
---@return string[]? included as project paths
---@return string? problem
local function read_options(values)
  if not values.out or values.out == "" then
    return nil, "--out DIR is missing"
  end
  values.target = values.target or paths.SYSTEM
  if values.target ~= "linux" and values.target ~= "windows" then
    return nil, "--target: " .. wording.expected("linux or windows", values.target)
  end
  local included = {}
  for index, given in ipairs(values.include or {}) do
    local path = files.real_path(given)
    included[index] = path and paths.relative(path, project.root)
    if not included[index] then
      return nil, "--include: " .. wording.expected("a file or folder in the project", given)
    end
  end
  return included
end

---@return string? problem
local function start_problem()
  local manifest = require("retrace.core.manifest")
  if manifest.first_scene() == "hub" and not manifest.values.start then
    local message = '%s has no scene to start with; name one as "start" in %s'
    return message:format(project.root, manifest.FILE)
  end
  return nil
end

---@param values table<string, any>
---@return integer
local function run(_, values)
  local included, problem = read_options(values)
  if not included then
    log.error(assert(problem))
    return WRONG_USAGE
  elseif require("retrace.tools.commands.check").run({}, values) ~= 0 then
    log.error("nothing was packed")
    return FAILED
  end
  problem = start_problem()
  if problem then
    log.warn(problem)
  end
  problem = pack(values, included)
  if problem then
    log.error(problem)
    return FAILED
  end
  return 0
end

---@type retrace.Command
return {
  summary = "Builds a folder and an archive that run without Retrace installed.",
  options = {
    {
      name = "out",
      value = "DIR",
      doc = "the folder to write; the archive is DIR.tar.gz or DIR.zip",
    },
    { name = "target", value = "SYSTEM", doc = "linux or windows; by default this one" },
    {
      name = "runtime",
      value = "DIR",
      doc = "the self-contained build of Retrace for that system",
    },
    {
      name = "include",
      value = "PATH",
      doc = "a file or folder to ship besides scripts/ and assets/; repeatable",
      repeats = true,
    },
    limits.watchdog,
    limits.memory,
  },
  run = run,
}
