-- Finds names that work on this system, and would not on a player's or a teammate's.
local files = require("retrace.base.files")
local native = require("retrace.base.native")
local paths = require("retrace.base.paths")
local project = require("retrace.project.project")

native.include("base/text.h")

local portability = {}

---@param name string of one file or folder
---@return string? reason
local function objection_to(name)
  if native.C.text_valid_size(name, #name) < #name then
    return "Windows allows no name that is not UTF-8"
  end
  return paths.windows_objection(name)
end

---Names that Windows cannot have, or cannot tell apart.
---@param names string[] the paths of files, all from one folder
---@return string[] problems
function portability.name_problems(names)
  local problems, seen, by_lower_case = {}, {}, {}
  local function check(path, name)
    local objection, other = objection_to(name), by_lower_case[path:lower()]
    if objection then
      table.insert(problems, ("%s: %s; rename it"):format(path, objection))
    elseif other then
      local message = "%s and %s differ only in letter case, and are one on Windows; rename either"
      table.insert(problems, message:format(other, path))
    end
    seen[path], by_lower_case[path:lower()] = true, path
  end
  for _, file in ipairs(names) do
    for name, after in file:gmatch("([^/]+)()") do
      if not seen[file:sub(1, after - 1)] then
        check(file:sub(1, after - 1), name)
      end
    end
  end
  return problems
end

---Why the project should not gain a file of this name. On Windows it might take another's place.
---@param file string a project path
---@return string? reason
function portability.objection_to_new(file)
  local folder = ""
  for name in file:gmatch("[^/]+") do
    for _, other in ipairs(files.list(project.root .. "/" .. folder) or {}) do
      if other ~= name and other:lower() == name:lower() then
        return ("%s exists already, and Windows ignores letter case"):format(folder .. other)
      end
    end
    local objection = objection_to(name)
    if objection then
      return objection
    end
    folder = folder .. name .. "/"
  end
  return nil
end

---@param line string of a script
---@return {word: string, files: string[]}[] each name in it, and the files that it may mean
local function names_in(line)
  local names = {}
  local function add(word, ...)
    table.insert(names, { word = word, files = { ... } })
  end
  for word in line:gmatch("[\"']([^\"']+%.%w+)[\"']") do
    add(word, "assets/" .. word, word)
  end
  for word in line:gmatch("%f[%w_]require[%s(]*[\"']([^\"']+)[\"']") do
    local path = "scripts/" .. word:gsub("%.", "/")
    add(word, path .. ".lua", path .. "/init.lua")
  end
  for word in line:gmatch("%.load_scene[%s(]*[\"']([^\"']+)[\"']") do
    add(word, "assets/scenes/" .. word .. ".json")
  end
  for word in line:gmatch("%f[%w_]prefab%s*=%s*[\"']([^\"']+)[\"']") do
    add(word, "assets/prefabs/" .. word .. ".json")
  end
  return names
end

---Files that a script names in quotes with the wrong capitals, which playing would find only once it
---got that far.
---@param script string its project path
---@param by_lower_case table<string, string> the project's files and the stock ones
---@param problems string[]
local function add_case_problems(script, by_lower_case, problems)
  local number = 0
  for line in (files.read_text(project.lookup(script) or "") or ""):gmatch("([^\n]*)\n?") do
    number = number + 1
    for _, name in ipairs(names_in((line:gsub("%-%-.*", "")))) do
      for _, file in ipairs(name.files) do
        local real = by_lower_case[file:lower()]
        if real and not project.lookup(file) then
          local message = '%s:%d: "%s" is really called %s; letter case matters'
          table.insert(problems, message:format(script, number, name.word, real))
        end
      end
    end
  end
end

---All that is wrong with the names in the project's scripts and assets.
---@return string[] problems
function portability.problems()
  local names, by_lower_case = {}, {}
  for _, top in ipairs({ "scripts", "assets" }) do
    local stock = project.stock()
    for _, path in ipairs(stock and files.walk(stock .. "/" .. top) or {}) do
      by_lower_case[top .. "/" .. path:lower()] = top .. "/" .. path
    end
    for _, path in ipairs(files.walk(project.folders[top][1])) do
      table.insert(names, top .. "/" .. path)
      by_lower_case[names[#names]:lower()] = names[#names]
    end
  end
  local problems = portability.name_problems(names)
  for _, name in ipairs(names) do
    if name:find("^scripts/.*%.lua$") then
      add_case_problems(name, by_lower_case, problems)
    end
  end
  return problems
end

return portability
