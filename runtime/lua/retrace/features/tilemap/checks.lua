-- What `retrace check` verifies about maps. The project's own are checked as files, and any other
-- where it is used.
local files = require("retrace.base.files")
local maps = require("retrace.features.tilemap.maps")
local paths = require("retrace.features.tilemap.paths")
local population = require("retrace.features.tilemap.population")
local project = require("retrace.project.project")

local checks = {}

---Tiled's Automapping reads such a map for its patterns. It is never played.
---@param map retrace.Map
---@return boolean
local function holds_rules(map)
  for _, layer in ipairs(map.layers) do
    if layer.name:lower():find("^input%w*_.") then
      return true
    end
  end
  return false
end

---@param file string
---@param values table
---@param report fun(message: string)
local function check(file, values, report)
  local map, problem = maps.load(file)
  if map and not holds_rules(map) then
    problem = select(2, population.plan(map, values))
    for _, picture in ipairs(map.pictures) do
      problem = problem or (picture.problem and file .. ": " .. picture.problem)
    end
  end
  if problem then
    report(problem)
  end
end

---@param file string
---@param path string
---@param report retrace.Report
function checks.file(file, path, report)
  if paths.is_map(file, file:find("%.json$") and files.read(path) or "") then
    check(file, { objects = true, solid = true }, report)
  end
end

---@param name string
---@param values table
---@param report retrace.Report
function checks.component(name, values, report)
  local file = name == "tilemap" and maps.file_of(values)
  if
    file
    and (
      values.layout
      or not (file:find("^assets/") and not project.is_stock(project.lookup(file) or ""))
    )
  then
    check(file, values, report)
  end
end

return checks
