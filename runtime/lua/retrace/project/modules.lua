-- `require` for the project's scripts, which remembers who required whom so that a reload can
-- reach everything that uses a file.
local guard = require("retrace.base.guard")
local helpers = require("retrace.project.helpers")
local keys = require("retrace.base.keys")
local paths = require("retrace.base.paths")
local project = require("retrace.project.project")
local raise = require("retrace.base.raise")
local rollback = require("retrace.base.rollback")
local sources = require("retrace.project.sources")
local tables = require("retrace.base.tables")
local top_levels = require("retrace.project.top_levels")
local wording = require("retrace.base.wording")

---@class retrace.Module
---@field name string what it was first required as
---@field file string
---@field value any
---@field requires table<string, true> the files that it required while it loaded
---@field defaults table<string, table> those that its top level declared and that hold instances, by field
---@field made retrace.TopLevel
---@field has_rolled? boolean whether its top level drew random numbers, or required one that had
---@field last_made number what its top level made has creation numbers from its own up to this

local modules = {}

---@type table<string, retrace.Module> by file
modules.loaded = rollback.track({})

---Libraries that a project's file of the same name must not replace, except in scripts.
---@type table<string, true>
modules.reserved = {}

-- A top level may assign to globals.
rollback.track(_G)

---The globals as they were before any script ran.
---@type table?
modules.first_globals = nil

local standard_require = require

---@type table<string, string> files by the name that they were required as
local file_names = {}

---@type retrace.Module[]
local loading = {}

---@param name string
---@return string? file
local function find_script(name)
  local slashed = name:gsub("%.", "/")
  local old_copy = helpers.old_copy(slashed)
  if old_copy then
    return old_copy
  end
  local path = "scripts/" .. slashed
  for _, file in ipairs({ path .. ".lua", path .. "/init.lua", "scripts/" .. name .. ".lua" }) do
    if modules.loaded[file] or project.lookup(file) then
      return file
    end
  end
  return helpers.by_short_name(slashed)
end

---The script that `name` refers to. Dots and slashes both separate folders.
---@param name string
---@return string? file
function modules.file_of(name)
  local known = file_names[name]
  if known and modules.loaded[known] then
    return known
  elseif name:find("..", 1, true) or paths.is_absolute(name) or name:find("%z") then
    return nil
  end
  file_names[name] = find_script(name)
  return file_names[name]
end

---@param source retrace.Source
---@return function? chunk
---@return string? problem
function modules.compile(source)
  local chunk, problem = load(source.text, "@" .. source.file, "t")
  if problem and not wording.has_place(problem) then
    problem = ("%s:1: %s"):format(source.file, problem)
  end
  return chunk, problem
end

---@param file string
---@return string?
local function cycle_problem(file)
  for first, module in ipairs(loading) do
    if module.file == file then
      local chain = ""
      for index = first, #loading do
        chain = chain .. loading[index].file .. " -> "
      end
      return ("scripts require each other: %s%s; require one inside a function"):format(chain, file)
    end
  end
  return nil
end

---Says that what the running top levels make may be different in another process.
function modules.note_roll()
  for _, module in ipairs(loading) do
    module.has_rolled = true
  end
end

---The name of the script in a file, as saves have it.
---@param file string
---@return string
function modules.script_in(file)
  return file:match("^scripts/(.*)%.lua$") or file
end

---@param module retrace.Module one whose top level has just run
---@param text string
---@return retrace.TopLevel
local function note_tables(module, text)
  local required, others = {}, {}
  for file, other in pairs(modules.loaded) do
    others[#others + 1] = other.made
    required[#required + 1] = module.requires[file] and other.made
  end
  return top_levels.note({
    script = modules.script_in(module.file),
    result = module.value,
    began = keys.creation_number(module),
    defaults = module.defaults,
    rolling_text = module.has_rolled and text or nil,
    required = required,
    others = others,
  })
end

---The module in a file, which is run now if it has not been.
---@param file string
---@param name string
---@return retrace.Module?
---@return string? problem
function modules.load(file, name)
  if #loading > 0 then
    loading[#loading].requires[file] = true
  end
  if modules.loaded[file] then
    if modules.loaded[file].has_rolled then
      modules.note_roll()
    end
    return modules.loaded[file]
  end
  modules.first_globals = modules.first_globals or tables.copy(_G)
  local source, problem = sources.get(file)
  if not source then
    return nil, problem
  end
  guard.sources[file] = source.text
  local chunk, syntax_problem = modules.compile(source)
  if not chunk then
    return nil, syntax_problem
  end
  local cycle = cycle_problem(file)
  if cycle then
    return nil, cycle
  end
  local module = { name = name, file = file, requires = {}, defaults = {}, last_made = math.huge }
  local depth = #loading + 1
  loading[depth] = module
  local ok, result = guard.try(0, chunk, name)
  loading[depth], module.last_made = nil, keys.creation_number({})
  if not ok then
    return nil, result.message
  end
  if result == nil then
    result = true -- as with Lua's own `require`
  end
  module.value = result
  module.made = note_tables(module, source.text)
  modules.loaded[file] = module
  return module
end

---Whether a script's top level is running.
---@return boolean
function modules.is_loading()
  return #loading > 0
end

---A default may be all that leads to a class, which a save must still name and a reload still find.
---@param name string the field's, after that of its shared table if it has one
---@param field {default: any, has_instances: boolean?}
function modules.note_default(name, field)
  if field.has_instances and loading[1] then
    loading[#loading].defaults[name] = field.default
  end
end

---The script whose top level is running, if any.
---@return string?
function modules.loading_file()
  return loading[1] and loading[#loading].file
end

---@param name string
---@return boolean
local function belongs_elsewhere(name)
  local root = name:match("^[^.]*")
  if root == "retrace" or (modules.reserved[root] and not guard.is_in_script()) then
    return true
  end
  -- One of Lua's own, such as "ffi", or one that Lua's `require` has found before.
  return package.loaded[name] ~= nil and not file_names[name] and not modules.reserved[name]
end

---@param name string
---@return any
local function require_elsewhere(name)
  if package.loaded[name] or not guard.is_in_script() then
    return standard_require(name)
  end
  local ok, result = pcall(standard_require, name)
  if ok then
    return result
  elseif tostring(result):find("module '" .. name .. "' not found", 1, true) then
    local nearest = wording.nearest(name:gsub("%.", "/"), project.names("scripts", ".lua"))
    local hint = nearest and ('; did you mean "%s"?'):format(nearest) or ""
    raise("module '%s' not found in scripts/%s", name, hint)
  end
  error(result, 0)
end

---@param name string
---@return any
local function script_require(name)
  if type(name) ~= "string" then
    raise("require: %s", wording.expected("a module's name", name))
  end
  local file = not belongs_elsewhere(name) and modules.file_of(name)
  if not file then
    return require_elsewhere(name)
  end
  local module, problem = modules.load(file, name)
  if module then
    return module.value
  elseif wording.has_place(assert(problem)) then
    error(problem, 0)
  end
  -- A problem with no place in the file belongs to the caller's line.
  raise("%s", problem)
end

---The files that required any of these while loading, directly or not, and these themselves.
---@param changed table<string, any>
---@return table<string, retrace.Module>
function modules.affected_by(changed)
  local affected, is_growing = {}, true
  while is_growing do
    is_growing = false
    for file, module in next, modules.loaded do
      local is_reached = changed[file] ~= nil
      for required in next, module.requires do
        is_reached = is_reached or affected[required] ~= nil
      end
      if is_reached and not affected[file] then
        affected[file] = module
        is_growing = true
      end
    end
  end
  return affected
end

---Forgets every script, so that each runs afresh when it is next required.
function modules.forget()
  tables.refill(modules.loaded, {})
  file_names, modules.first_globals = {}, nil
end

-- Being only preloaded, it gives way to a project's own scripts/utf8.lua.
function package.preload.utf8()
  return standard_require("retrace.base.utf8")
end

rawset(_G, "require", script_require)

return modules
