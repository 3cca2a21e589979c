-- retrace copy
local files = require("retrace.base.files")
local helpers = require("retrace.project.helpers")
local log = require("retrace.base.log")
local output = require("retrace.tools.cli.output")
local paths = require("retrace.base.paths")
local project = require("retrace.project.project")
local tables = require("retrace.base.tables")
local wording = require("retrace.base.wording")

-- Where a name may lead, best first.
local FORMS = {
  "%s",
  "scripts/%s.lua",
  "assets/scenes/%s.json",
  "assets/prefabs/%s.json",
  "assets/%s",
  "scripts/%s",
}

---Every file of the stock library and the examples, whether or not the project replaces it.
---@return table<string, string> paths by project path
local function library_files()
  local found = {}
  for _, root in ipairs(project.libraries()) do
    for _, top in ipairs({ "scripts", "assets" }) do
      for _, name in ipairs(files.walk(root .. "/" .. top)) do
        local file = top .. "/" .. name
        found[file] = found[file] or files.real_path(root .. "/" .. file)
      end
    end
  end
  return found
end

---@param name string
---@param library table<string, string>
---@return string[] files that the name may mean, best first
local function files_named(name, library)
  local script = name:gsub("%.lua$", ""):gsub("%.", "/"):gsub("^scripts/", "")
  local candidates = {}
  for index, form in ipairs(FORMS) do
    candidates[index] = form:format(name)
  end
  tables.append(candidates, { "scripts/" .. script .. ".lua", helpers.by_short_name(script) })
  local found = {}
  for _, file in ipairs(candidates) do
    if library[file] and not tables.index_of(found, file) then
      table.insert(found, file)
    end
  end
  return found
end

---@param folder string a project path, or one under scripts/
---@param library table<string, string>
---@return string[] files
local function files_under(folder, library)
  local found = {}
  for file in pairs(library) do
    if paths.relative(file, folder) or paths.relative(file, "scripts/" .. folder) then
      table.insert(found, file)
    end
  end
  return found
end

---@param name string
---@param library table<string, string>
---@return string
local function explain_unknown(name, library)
  local names = tables.copy(library)
  for file in pairs(library) do
    local short = file:match("^scripts/(.*)%.lua$")
      or file:match("^assets/scenes/(.*)%.json$")
      or file:match("^assets/prefabs/(.*)%.json$")
    names[short or file:match("^[^/]*/(.*)")] = file
  end
  return wording.unknown("stock or example file", name, names)
end

---@param file string
---@param path string the original's
---@return string? text
---@return string? problem
local function text_to_copy(file, path)
  if not project.is_stock(path) then
    local place = paths.relative(path, project.root) or path
    return nil, ("%s belongs to this project already; edit it where it is"):format(place)
  elseif files.kind(project.root .. "/" .. file) then
    return nil, file .. " already exists, and nothing is ever overwritten; edit it, or move it away"
  end
  local text, reason = files.read(path)
  return text, reason and ("cannot read %s: %s"):format(path, reason)
end

---Copies all of the files, or none if one of them is in the way.
---@param chosen string[]
---@param library table<string, string>
---@return boolean ok
local function copy(chosen, library)
  local texts = {}
  for _, file in ipairs(chosen) do
    local text, problem = text_to_copy(file, library[file])
    if not text then
      log.error(assert(problem))
      return false
    end
    texts[file] = text
  end
  if not output.write_all(project.root, texts) then
    return false
  end
  for _, file in ipairs(chosen) do
    print("Copied " .. file)
  end
  return true
end

---@param arguments string[]
---@return integer
local function run(arguments)
  local name, library = paths.normalize(arguments[1]), library_files()
  local named = files_named(name, library)
  local chosen = named[1] and { named[1] } or files_under(name, library)
  if #chosen == 0 then
    log.error(explain_unknown(arguments[1], library))
    return 1
  end
  local ok = copy(chosen, library)
  for index = 2, #named do
    log.note(("%s has that name too; to copy it, give that path"):format(named[index]))
  end
  return ok and 0 or 1
end

---@type retrace.Command
return {
  summary = "Puts a stock or example file, or a folder of them, in the project to edit.",
  arguments = { "NAME" },
  run = run,
}
