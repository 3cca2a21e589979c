-- Compiled spawns. A recipe is code that is written for one prefab, or for none, and for one set of
-- keys in the description. It makes an object with no children, with no loop and no merging.
--
-- It explains nothing. Given anything wrong it makes nothing, and scene/spawn.lua finds the mistake.
local apart = require("retrace.base.apart")
local builder = require("retrace.scene.builder")
local components = require("retrace.core.objects.components")
local description = require("retrace.scene.description")
local document = require("retrace.scene.document")
local fields = require("retrace.core.objects.fields")
local index = require("retrace.core.store.index")
local keys = require("retrace.base.keys")
local origins = require("retrace.core.objects.origins")
local plans = require("retrace.scene.plans")
local prefabs = require("retrace.scene.prefabs")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")
local types = require("retrace.core.schema.types")

---@class retrace.Recipe
---@field prefab? retrace.Description
---@field given retrace.Field[] the object's own fields that the description has
---@field has_components boolean whether it has those too
---@field has_parent boolean
---@field lineup? retrace.Definition[] the prefab's components, if it gets just those
---@field make fun(raw: table): retrace.Object? gives the object its components, and starts none

---@class retrace.Description
---@field recipes? table<any[], retrace.Recipe> a prefab's, by the description's sorted keys

local recipes = {}

---@type table<any[], retrace.Recipe>
local without_prefab = {}

-- A prefab with more attaches them one by one, since a trace can hold only so many.
local MOST_INLINED_COMPONENTS = 3

---What a recipe's code calls.
local steps = {
  check = types.check,
  create = builder.create_bare,
  next_origin = origins.next_spawn,
  initialize = fields.initialize_one,
  new_entry = document.spawned_entry,
  note_given = builder.note_given,
  begin_list = components.begin_list,
  append = components.append,
  is_in_line = components.is_in_line,
  attach_all = components.attach_all,
  apart = apart,
}

function steps.has_room()
  return store.world.held_count < store.world.limit
end

---@param given any
---@return retrace.Object?
function steps.find_parent(given)
  local parent = type(given) == "string" and index.names:first(given) or given
  return not builder.parent_problem(parent, 1) and parent or nil
end

---@param given any the description's components
---@param prefab retrace.Description?
---@return table? own nil if they are wrong
---@return table? all with the prefab's
function steps.check_components(given, prefab)
  local own = description.check_components(given)
  if not own then
    return nil, nil
  end
  local all = prefab and description.merge_components(prefab.components, own) or own
  -- A prefab may name its own parts, which do not exist yet.
  local problem = plans.components_problem({ components = all }, not prefab and index.names.rosters)
  return not problem and own or nil, all
end

---@alias retrace.Emit fun(format: string, ...: any)

---@param recipe retrace.Recipe
---@param emit retrace.Emit
local function write_checks(recipe, emit)
  emit("local parent, own, all, problem")
  for at, field in ipairs(recipe.given) do
    emit("local value%d; value%d, problem = steps.check(given[%d], raw.%s)", at, at, at, field.name)
    emit("if problem then return nil end")
  end
  if recipe.has_parent then
    emit("parent = steps.find_parent(raw.parent)")
    emit("if not parent then return nil end")
  end
  if recipe.has_components then
    emit("own, all = steps.apart(steps.check_components, raw.components, prefab)")
    emit("if not own then return nil end")
  end
  for at in ipairs(recipe.lineup or {}) do
    emit("if not steps.is_in_line(lineup[%d], lineup[%d]) then return nil end", at, at - 1)
  end
  emit("if not steps.has_room() then return nil end")
end

---@param recipe retrace.Recipe
---@param emit retrace.Emit
local function write_object(recipe, emit)
  local prefab, values = recipe.prefab, ""
  emit("local object = steps.create(parent, steps.next_origin(prefab and prefab.loaded_as))")
  for name in pairs(prefab and prefab.fields or {}) do
    if not tables.index_of(recipe.given, fields.schema.by_name[name]) then
      emit("steps.initialize(%q, prefab.fields.%s, object.slot)", name, name)
    end
  end
  for at, field in ipairs(recipe.given) do
    emit("steps.initialize(%q, value%d, object.slot)", field.name, at)
    values = values .. ", value" .. at
  end
  if prefab then
    emit("steps.new_entry({ recipe, object, own or false%s })", values)
  elseif recipe.has_components then
    emit("steps.note_given(object, own)")
  end
end

---@param recipe retrace.Recipe
---@param emit retrace.Emit
local function write_components(recipe, emit)
  if not recipe.lineup then
    emit("steps.attach_all(object, all or prefab.components)")
    return
  elseif #recipe.lineup == 0 then
    return
  end
  local room = ("nil, "):rep(#recipe.lineup)
  for _, definition in ipairs(recipe.lineup) do
    room = room .. ("[%q] = nil, "):format(definition.name)
  end
  emit("local list = steps.begin_list(object, { %s })", room)
  for at, definition in ipairs(recipe.lineup) do
    local name = definition.name
    emit(
      "steps.append(list, %d, %q, object, lineup[%d], prefab.components[%q])",
      at,
      name,
      at,
      name
    )
  end
end

---@param recipe retrace.Recipe
---@return fun(raw: table): retrace.Object?
local function compile(recipe)
  local lines = {}
  local function emit(format, ...)
    lines[#lines + 1] = format:format(...)
  end
  emit("local steps, recipe = ...")
  emit("local prefab, given, lineup = recipe.prefab, recipe.given, recipe.lineup")
  emit("return function(raw)")
  write_checks(recipe, emit)
  write_object(recipe, emit)
  write_components(recipe, emit)
  emit("return object")
  emit("end")
  return assert(loadstring(table.concat(lines, "\n"), "@retrace/recipe"))(steps, recipe)
end

---@param names any[] the keys of a description
---@param prefab retrace.Description?
---@return retrace.Recipe|false
local function new_recipe(names, prefab)
  local recipe = { prefab = prefab, given = {} }
  for _, name in ipairs(names) do
    if name == "components" or name == "parent" then
      recipe["has_" .. name] = true
    elseif fields.schema.by_name[name] then
      table.insert(recipe.given, fields.schema.by_name[name])
    elseif name ~= "prefab" then
      return false
    end
  end
  if not recipe.has_components then
    local lineup = prefab and components.lineup_of(prefab.components) or {}
    recipe.lineup = #lineup <= MOST_INLINED_COMPONENTS and lineup or nil
    if prefab and plans.spawn_problem(prefab) then
      return false
    end
  end
  recipe.make = compile(recipe)
  return recipe
end

---Makes the object that a description says, with its components, which have not started.
---@param raw any
---@return retrace.Object? # nil, with nothing made, if no recipe fits
function recipes.make(raw)
  if type(raw) ~= "table" or getmetatable(raw) or raw.children ~= nil then
    return nil
  end
  local prefab, known = nil, without_prefab
  if raw.prefab ~= nil then
    prefab = prefabs.loaded[raw.prefab]
    if not prefab or prefab.children then
      return nil
    end
    prefab.recipes = prefab.recipes or {}
    known = prefab.recipes --[[@as table]]
  end
  local names = keys.sorted(raw)
  local recipe = known[names] --[[@as retrace.Recipe?]]
  if not recipe then
    recipe = apart(new_recipe, names, prefab) or nil
    known[names] = recipe
  end
  local object = recipe and apart(recipe.make, raw)
  if not object and recipe and recipe.lineup and prefab then
    -- A reload may have changed its components, or their order.
    known[names] = recipe.lineup == components.lineup_of(prefab.components) and recipe or nil
  end
  return object
end

return recipes
