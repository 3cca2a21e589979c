-- retrace pack
local files = require("retrace.base.files")
local limits = require("retrace.tools.cli.limits")
local log = require("retrace.base.log")
local output = require("retrace.tools.cli.output")
local paths = require("retrace.base.paths")
local project = require("retrace.project.project")
local shell = require("retrace.base.shell")
local wording = require("retrace.base.wording")

local FAILED, WRONG_USAGE = 1, 2
local LARGEST_FILE = 1024 * 1024 * 1024

---The path with no links in it, even if its last parts do not exist yet.
---@param path string absolute
---@return string
local function resolve(path)
  return files.real_path(path)
    or paths.normalize(resolve(paths.folder_of(path)) .. path:match("/[^/]*$"))
end

---@param out string
---@param included string[]
---@return string? problem
local function place_problem(out, included)
  for _, top in ipairs({ "scripts", "assets", unpack(included) }) do
    if paths.relative(out .. "/", resolve(project.root .. "/" .. top)) then
      return ("%s is among the files that are packed; choose a folder outside %s"):format(out, top)
    end
  end
  local is_earlier_pack = files.kind(out .. "/play") and files.kind(out .. "/runtime/fonts.conf")
  local names = files.list(out)
  if paths.relative(project.root .. "/", out) then
    return out .. " holds the project itself; choose a new folder"
  elseif files.kind(out) and not is_earlier_pack and not (names and #names == 0) then
    return out .. " already exists and is not a packed game; choose a new or empty folder"
  end
  return nil
end

---@param source string
---@param destination string
---@return true?
---@return string? reason
local function copy_file(source, destination)
  local bytes, reason = files.read(source, LARGEST_FILE)
  if not bytes then
    return nil, reason
  end
  return files.write(destination, bytes)
end

---@param folder string
---@param contents retrace.PackContents
---@return string? problem
local function copy_files(folder, contents)
  for path, source in pairs(contents.copies) do
    local ok, reason = copy_file(source, folder .. "/" .. path)
    if not ok then
      return ("cannot copy %s: %s"):format(source, reason)
    end
  end
  for _, path in ipairs(contents.programs) do
    local _, reason = shell.run({ "chmod", "a+x", folder .. "/" .. path })
    if reason then
      return reason
    end
  end
  return nil
end

---Files of the user's own in an earlier pack's folder stay there.
---@param game string the finished game's folder
---@param out string
---@return string? reason why it failed
local function move_into_place(game, out)
  local ok, reason = files.make_folders(out)
  if not ok then
    return reason
  end
  for _, top in ipairs(require("retrace.tools.pack.contents").TOP) do
    files.remove_tree(out .. "/" .. top)
    local is_moved, move_reason = os.rename(game .. "/" .. top, out .. "/" .. top)
    if not is_moved then
      return move_reason
    end
  end
  local _, archive_reason = os.rename(game .. ".tar.gz", out .. ".tar.gz")
  return archive_reason
end

---Archives a finished game, and then moves both into place.
---@param staging string holds the game, in a folder of the same name as `out`
---@param out string
---@return string? problem
local function deliver(staging, out)
  local name = out:match("[^/]*$")
  local archive = staging .. "/" .. name .. ".tar.gz"
  -- stylua: ignore
  local _, reason = shell.run({
    "tar", "--create", "--gzip", "--owner=0", "--group=0", "--numeric-owner", "--mode=a+rX",
    "--no-unquote", "--file", archive, "--directory", staging, "--", name,
  })
  reason = reason or move_into_place(staging .. "/" .. name, out)
  return reason and ("cannot write %s: %s"):format(out, reason)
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

---@param out string
---@param included string[]
---@return boolean ok
local function pack(out, included)
  local contents, problem = require("retrace.tools.pack.contents").gather(included)
  if not contents then
    log.error(assert(problem))
    return false
  end
  report_examples(contents.examples)
  -- Built beside its place, so that a failure leaves an earlier pack as it was.
  local parent, name = out:match("^(.*)/([^/]*)$")
  local staging = ("%s/.%s.packing"):format(parent, name)
  local game = staging .. "/" .. name
  files.remove_tree(staging)
  local is_written = output.write_all(game, contents.texts)
  if is_written then
    problem = copy_files(game, contents) or deliver(staging, out)
  end
  files.remove_tree(staging)
  if problem then
    log.error(problem)
  end
  return is_written and not problem
end

---@param values table<string, any>
---@return string[]? included as project paths
---@return string? problem
local function read_options(values)
  if not values.out or values.out == "" then
    return nil, "--out DIR is missing"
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
  local out = resolve(paths.absolute(values.out))
  problem = place_problem(out, included)
  if problem then
    log.error(problem)
    return FAILED
  end
  problem = start_problem()
  if problem then
    log.warn(problem)
  end
  if not pack(out, included) then
    return FAILED
  end
  print(("Packed %s/play and %s.tar.gz"):format(out, out))
  return 0
end

---@type retrace.Command
return {
  summary = "Builds a folder and an archive that run without Retrace installed.",
  options = {
    { name = "out", value = "DIR", doc = "the folder to write; the archive is DIR.tar.gz" },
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
