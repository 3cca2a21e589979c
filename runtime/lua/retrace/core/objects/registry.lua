-- Finds a component's definition by name: one of the core's, or a behaviour in scripts/.
local helpers = require("retrace.project.helpers")
local modules = require("retrace.project.modules")
local project = require("retrace.project.project")
local rollback = require("retrace.base.rollback")
local tables = require("retrace.base.tables")
local wording = require("retrace.base.wording")

---What `rt.behaviour` was told.
---@class retrace.Declaration
---@field schema retrace.Schema
---@field order number
---@field doc? string
---@field during_recall? boolean
---@field during_rewind? boolean

---A kind of component. It stays the same table across reloads.
---@class retrace.Definition: retrace.Declaration
---@field name string
---@field metatable table its instances'; `metatable.definition` leads back here
---@field class? table a behaviour's methods
---@field file? string a behaviour's script
---@field arena? integer where in memory its instances go
---@field is_unloaded? boolean the game has gone back to before its script was loaded
---@field core? retrace.CoreComponent

local registry = {}

---@type table<string, retrace.Definition>
registry.definitions = rollback.track({})

---@type table<retrace.Definition, true> with those that have been forgotten, and still have instances
registry.is_definition = setmetatable({}, { __mode = "k" })

---@type table<table, retrace.Declaration> by the class that `rt.behaviour` returned
registry.declarations = setmetatable({}, { __mode = "k" })

---@type table<string, retrace.Definition> the core's components, even those that a script hides
registry.core = {}

-- Any other core component gives way to a project's own behaviour of its name, so that adding one
-- breaks no game. Never add to this list.
local RELEASE_1_CORE = tables.set_of_words([[
  body history map_part obstacle optic particles pivot shape spring sprite text tilemap walkable
]])

---@param name string a core component's
---@return boolean
local function may_be_hidden(name)
  local script = "scripts/" .. name
  return not RELEASE_1_CORE[name]
    and (project.has_own(script .. ".lua") or project.has_own(script .. "/init.lua"))
end

---Where the project has a script of the same name, `registry.get` decides between the two.
---@param definition retrace.Definition
function registry.add_core(definition)
  registry.core[definition.name], registry.is_definition[definition] = definition, true
  registry.definitions[definition.name] = not may_be_hidden(definition.name) and definition or nil
end

---Takes on what a class was declared with.
---@param definition retrace.Definition
---@param declaration retrace.Declaration
function registry.adopt(definition, declaration)
  definition.schema, definition.order = declaration.schema, declaration.order
  definition.during_recall = declaration.during_recall
  definition.during_rewind = declaration.during_rewind
  definition.doc = declaration.doc
end

---@param name string
---@param class table made by `rt.behaviour`
---@param file? string
---@return retrace.Definition
function registry.add_behaviour(name, class, file)
  local definition = rollback.track({ name = name, class = class, file = file })
  definition.metatable = { __index = class, definition = definition }
  registry.adopt(definition, registry.declarations[class])
  registry.definitions[name], registry.is_definition[definition] = definition, true
  return definition
end

---@param file string
---@return string
function registry.not_a_behaviour(file)
  return file .. " does not return a behaviour; end it by returning what rt.behaviour gave"
end

---Every name that could be a component, as keys. Scripts are not run to find out.
---@return table<string, any>
function registry.names()
  return tables.copy(project.names("scripts", ".lua"), registry.definitions)
end

---The script of a component's name. Unlike a module's, that has slashes between folders, never dots.
---@param name any
---@return string? file
local function script_of(name)
  if type(name) ~= "string" then
    return nil
  end
  local file = modules.file_of(name)
  local is_own_path = file == "scripts/" .. name .. ".lua"
    or file == "scripts/" .. name .. "/init.lua"
  if is_own_path or helpers.by_short_name(name) or helpers.old_copy(name) then
    return file
  end
  return nil
end

---@param definition retrace.Definition
---@param class table
local function take_class(definition, class)
  definition.class, definition.metatable.__index, definition.is_unloaded = class, class, nil
  registry.adopt(definition, registry.declarations[class])
end

---The definition, for which a script is loaded if need be.
---@param name any
---@return retrace.Definition?
---@return string? problem
function registry.get(name)
  local definition = registry.definitions[name]
  if definition and not definition.is_unloaded then
    return definition
  end
  local file = script_of(name)
  if not file then
    return nil, wording.unknown("component", name, registry.names())
  end
  local module, problem = modules.load(file, name)
  if not module then
    return nil, problem
  elseif registry.declarations[module.value] and definition then
    take_class(definition, module.value)
    return definition
  elseif registry.declarations[module.value] then
    return registry.add_behaviour(name, module.value, file)
  elseif registry.core[name] then
    registry.definitions[name] = registry.core[name] -- a plain module hides nothing
    return registry.core[name]
  end
  return nil, registry.not_a_behaviour(file)
end

---Brings behaviours in line with the scripts that are loaded, after those have been put back as they
---were. One that had not been loaded then runs its script afresh when it is next wanted.
function registry.follow_modules()
  for _, definition in next, registry.definitions do
    local module = definition.file and modules.loaded[definition.file]
    if module and module.value ~= definition.class then
      take_class(definition, module.value)
    end
    definition.is_unloaded = definition.file and not module or nil
  end
end

return registry
