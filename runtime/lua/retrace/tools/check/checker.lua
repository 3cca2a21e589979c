-- Validates every file of a project without playing it.
local canvases = require("retrace.features.display.canvases")
local description = require("retrace.scene.description")
local display_checks = require("retrace.features.display.checks")
local document = require("retrace.scene.document")
local files = require("retrace.base.files")
local libraries = require("retrace.tools.check.libraries")
local log = require("retrace.base.log")
local icon = require("retrace.features.display.icon")
local manifest = require("retrace.core.manifest")
local map_checks = require("retrace.features.tilemap.checks")
local modules = require("retrace.project.modules")
local native = require("retrace.base.native")
local plans = require("retrace.scene.plans")
local prefabs = require("retrace.scene.prefabs")
local project = require("retrace.project.project")
local registry = require("retrace.core.objects.registry")
local schema = require("retrace.core.schema")
local settings = require("retrace.scene.settings")
local sounds = require("retrace.features.audio.library")
local sources = require("retrace.project.sources")
local themes = require("retrace.features.ui.themes")
local translation_checks = require("retrace.features.translation.checks")

---@alias retrace.Report fun(message: string?)

local checker = {}

---Reports each asset-typed value that names no usable file.
---@param described retrace.Schema
---@param values table
---@param report fun(message: string, key: string)
local function check_assets(described, values, report)
  for _, field in ipairs(described.fields) do
    local name = values[field.name]
    if field.type == "asset" and type(name) == "string" and not canvases.is_name(name) then
      local _, problem = project.find_asset(name)
      if problem then
        report(problem, field.name)
      end
    end
  end
end

---@param name string
---@param checked table its properties
---@param report fun(problem: retrace.Problem)
local function check_component_files(name, checked, report)
  local described = registry.definitions[name].schema
  local values = schema.fill(described, checked)
  local has_all_files = true
  local function report_here(message, key)
    has_all_files = false
    report(sources.problem(message, "components", name, key))
  end
  check_assets(described, values, report_here)
  if has_all_files then
    map_checks.component(name, values, report_here)
    display_checks.component(name, values, report_here)
  end
end

-- Prefabs share their parts, which are checked the first time that they are met.
local checked_parts = setmetatable({}, { __mode = "k" })

---@param described retrace.Description merged
---@param report fun(problem: retrace.Problem)
local function check_object(described, report)
  if checked_parts[described] then
    return
  end
  checked_parts[described] = true
  for name, checked in pairs(described.components) do
    ---@cast checked table
    local problem = description.component_problem(name, checked)
    if problem then
      return report(sources.within(problem, "components"))
    end
    check_component_files(name, checked, report)
  end
  for at, child in ipairs(described.children or {}) do
    check_object(child, function(inner)
      report(sources.within(inner, "children", child.index or at))
    end)
  end
end

---@param file string
---@param report retrace.Report
local function check_scene(file, report)
  local plan, message = plans.read({ file = file })
  if not plan then
    return report(message)
  end
  local source = sources.get(file)
  for at, described in ipairs(plan.objects) do
    check_object(described, function(problem)
      report(sources.explain(sources.within(problem, "objects", at), source))
    end)
  end
  check_assets(settings.sections.view, plan.settings.view, function(problem, key)
    report(sources.explain(sources.problem(problem, "view", key), source))
  end)
end

---@param name string
---@param report retrace.Report
local function check_prefab(name, report)
  local prefab, message = prefabs.get(name)
  if not prefab then
    return report(message)
  end
  local function report_problem(problem)
    report(sources.explain(problem, (sources.get(prefabs.file_of(name)))))
  end
  if prefab.size > native.C.WORLD_MAX_OBJECTS then
    return report_problem(sources.problem("this makes more objects than pool.limit can allow"))
  end
  check_object(prefab, report_problem)
end

---@param file string
---@param report retrace.Report
local function check_script(file, report)
  local module, problem = modules.load(file, file:match("^scripts/(.*)%.lua$"))
  local declaration = module and registry.declarations[module.value]
  report(problem)
  if declaration then
    check_assets(declaration.schema, schema.fill(declaration.schema, {}), function(message, key)
      report(('%s: the default of "%s": %s'):format(file, key, message))
    end)
  end
end

---@param scripts string[]
---@param report retrace.Report
local function check_scripts(scripts, report)
  local used = libraries.in_use(scripts)
  for _, file in ipairs(scripts) do
    local problem = not used[file] and libraries.syntax_problem(file)
    if problem then
      log.warn(problem .. " (nothing requires this file)")
    elseif used[file] then
      check_script(file, report)
    end
  end
end

---@param file string
---@return string?
local function json_problem(file)
  local source, problem = sources.fetch(file)
  if not source then
    return problem
  end
  local _, syntax_problem = sources.decode(source)
  return syntax_problem
end

---@param file string
---@param path string
---@param report retrace.Report
local function check_file(file, path, report)
  local prefab = file:match("^assets/prefabs/(.*)%.json$")
  if file:find("^assets/scenes/.*%.json$") then
    check_scene(file, report)
  elseif prefab then
    check_prefab(prefab, report)
  elseif file:find("%.json$") then
    local problem = json_problem(file)
    if problem then
      return report(problem)
    end
  end
  map_checks.file(file, path, report)
  sounds.check_file(file, report)
  display_checks.file(file, report)
  themes.check_file(file, report)
  translation_checks.file(file, report)
end

---@param report retrace.Report
local function check_manifest(report)
  local ok, problem = manifest.load()
  local theme_problem = ok and themes.name_problem(manifest.values.theme)
  report(theme_problem and ("%s: theme: %s"):format(manifest.FILE, theme_problem) or nil)
  report(ok and select(2, icon.load()) or nil)
  if not ok then
    report(problem)
  elseif manifest.values.start then
    local _, start_problem = document.open(manifest.values.start)
    report(manifest.blame_start(start_problem))
  end
end

---Checks the project's own files, and the stock ones that they use.
---@return string[] problems each once
---@return integer count how many files were checked
function checker.run()
  local problems, seen, count = {}, {}, 0
  local function report(message)
    if message and not seen[message] then
      seen[message] = true
      table.insert(problems, message)
    end
  end
  check_manifest(report)
  local scripts = {}
  for _, top in ipairs({ "scripts", "assets" }) do
    local folder = project.folders[top][1]
    for _, path in ipairs(files.walk(folder)) do
      if top == "scripts" and path:find("%.lua$") then
        table.insert(scripts, "scripts/" .. path)
      else
        check_file(top .. "/" .. path, folder .. "/" .. path, report)
      end
      count = count + 1
    end
  end
  check_scripts(scripts, report)
  return problems, count
end

return checker
