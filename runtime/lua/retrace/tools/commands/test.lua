-- retrace test: the real busted, inside the runtime.
local files = require("retrace.base.files")
local limits = require("retrace.tools.cli.limits")
local log = require("retrace.base.log")
local paths = require("retrace.base.paths")
local project = require("retrace.project.project")
local tables = require("retrace.base.tables")

local BUSTED_LIBRARIES =
  { "busted", "luassert", "say", "pl", "term", "system", "mediator", "cliargs", "lfs" }

-- Busted's options that take their value as the next word, which is then no path to a spec.
local TAKES_A_VALUE = tables.set_of_words([[
  -p --pattern --exclude-pattern -e -o --output -C --directory -f --config-file -t --tags
  --exclude-tags --filter --filter-out -m --lpath --cpath -r --run --repeat --seed --lang --loaders
  --helper --lua -Xoutput --Xoutput -Xhelper --Xhelper --coverage-config-file
  --name --exclude-names-file --log-success
]])

---The project's tests/, unless it has only busted's customary spec/.
---@return string
local function spec_folder()
  local tests, spec = project.root .. "/tests", project.root .. "/spec"
  if files.kind(spec) and not files.kind(tests) then
    return spec
  end
  return tests
end

---Busted's arguments: those given, and the project's specs if they name none.
---@param arguments string[]
---@return string[]? arguments nil if the project has no specs
local function with_specs(arguments)
  local names_specs = files.kind(".busted") ~= nil
  for at, word in ipairs(arguments) do
    if not word:find("^%-") and not TAKES_A_VALUE[arguments[at - 1]] then
      names_specs = true
      -- A path that only makes sense from the project is still understood.
      local in_project = project.root .. "/" .. word
      if not files.kind(word) and files.kind(in_project) then
        arguments[at] = in_project
      end
    end
  end
  if not names_specs then
    local folder = spec_folder()
    if not files.kind(folder) and not tables.index_of(arguments, "--version") then
      return nil
    end
    arguments[#arguments + 1] = paths.relative(folder, paths.absolute(".")) or folder
  end
  return arguments
end

---From outside any project, the one that the first named spec is in.
---@param arguments string[]
---@return string?
local function project_for(arguments)
  if project.locate(".") then
    return nil
  end
  for at, word in ipairs(arguments) do
    if files.kind(word) and not TAKES_A_VALUE[arguments[at - 1]] then
      return project.locate(word)
    end
  end
  return nil
end

local function prepare_busted()
  for _, name in ipairs(BUSTED_LIBRARIES) do
    require("retrace.project.modules").reserved[name] = true
  end
  package.path = ("%s/?.lua;%s/?/init.lua;%s"):format(project.root, project.root, package.path)
  -- A self-contained build brings busted with it.
  local own = (project.stock() or "") .. "/lua"
  if files.kind(own .. "/busted") then
    package.path = ("%s/?.lua;%s/?/init.lua;%s"):format(own, own, package.path)
  end
  -- Busted calls this once it is set up. Its own version would cache FFI types that go stale.
  package.loaded["busted.luajit"] = function()
    require("retrace.tools.spec_files").keep_apart(require("busted"))
  end
  local exit = os.exit
  rawset(os, "exit", function(status)
    project.close()
    exit(status)
  end)
end

---@param arguments string[]
---@param values table<string, any>
---@return integer
local function run(arguments, values)
  limits.apply(values)
  require("retrace.testing")
  require("retrace.base.faults").are_printed = false
  project.has_temporary_data = true
  local _, problem = require("retrace.core.manifest").load()
  if problem then
    log.error(problem)
    return 1
  end
  prepare_busted()
  local found, runner = pcall(require, "busted.runner")
  if not found then
    local is_missing = tostring(runner):find("module 'busted.runner' not found", 1, true)
    local advice = "busted is not installed; on Debian or Ubuntu, install the package lua-busted"
    log.error(is_missing and advice or "busted cannot start: " .. tostring(runner))
    return 1
  end
  local busted_arguments = with_specs(arguments)
  if not busted_arguments then
    log.error(("there are no specs in %s; they go in tests/NAME_spec.lua"):format(project.root))
    return 1
  end
  rawset(_G, "arg", busted_arguments)
  -- Busted exits by itself on failure, but only when its caller's chunk is not a file.
  assert(loadstring("(...)({ standalone = false })", "=retrace test"))(runner)
  project.close()
  return 0
end

---@type retrace.Command
return {
  summary = "Runs the project's specs with busted, whose own flags all work.",
  passes_on = "BUSTED ARGS",
  options = { limits.watchdog, limits.memory },
  project_for = project_for,
  run = run,
}
