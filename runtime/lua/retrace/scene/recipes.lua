-- Compiled spawns. A recipe is worked out once for a prefab, or for none, and for one layout of the
-- description: which fields, components and properties it has. It then makes the object and the
-- prefab's children with no search and no merging. scene/recipe_code.lua writes its code.
--
-- It explains nothing. Given anything wrong it makes nothing, and scene/spawn.lua finds the mistake.
local apart = require("retrace.base.apart")
local builder = require("retrace.scene.builder")
local components = require("retrace.core.objects.components")
local fields = require("retrace.core.objects.fields")
local keys = require("retrace.base.keys")
local ledger = require("retrace.scene.ledger")
local lifecycle = require("retrace.core.objects.lifecycle")
local origins = require("retrace.core.objects.origins")
local plans = require("retrace.scene.plans")
local prefabs = require("retrace.scene.prefabs")
local recipe_code = require("retrace.scene.recipe_code")
local registry = require("retrace.core.objects.registry")
local store = require("retrace.core.store")

---What one spawn has checked and made: its recipe, its object, and then whatever the recipe has given
---a place. With a prefab, it goes on to be the object's entry (scene/document.lua), or a row of a
---ledger (scene/ledger.lua).
---@alias retrace.Made any[]

---A value that each spawn gives.
---@class retrace.Given
---@field field retrace.Field
---@field at integer its place in a retrace.Made
---@field is_spread? boolean it is a vec, kept as three numbers

---One of the objects that a recipe makes.
---@class retrace.RecipePart
---@field base retrace.Description what the prefab says of it
---@field prefab_name? string
---@field tallies? table<string, retrace.Tally> of its children
---@field parent? retrace.RecipePart the first part has none of these four
---@field at? integer the place of its entry in a retrace.Made
---@field label? string of its origin
---@field count? integer

---A recipe is also the first of its own parts.
---@class retrace.Recipe: retrace.RecipePart
---@field parts retrace.RecipePart[] parents first
---@field fields retrace.Given[]
---@field properties table<string, retrace.Given[]> by component
---@field parent_at? integer the place of the parent, if the description has one
---@field length integer of a retrace.Made
---@field uses retrace.Use[]
---@field run fun(raw: table): retrace.Object?, boolean? makes the objects, and says if any may need starting

---@class retrace.RecipeBook
---@field by_layout table<number, retrace.Recipe>
---@field count integer

---@class retrace.Description
---@field recipes? retrace.RecipeBook a prefab's

local recipes = {}

local getmetatable, type = getmetatable, type

local OBJECT = 2
local MOST_PARTS, MOST_RECIPES = 64, 256

-- Stands for the prefab of a description that names none.
local NO_PREFAB = { fields = {}, components = {}, size = 1, height = 1, is_sound = true }

---@param recipe retrace.Recipe
---@param count integer
---@return integer first
local function take_places(recipe, count)
  recipe.length = recipe.length + count
  return recipe.length - count + 1
end

---@param recipe retrace.Recipe
---@param name any a component's
---@param properties any
---@return boolean fits
local function plan_properties(recipe, name, properties)
  local definition = registry.definitions[name]
  if not definition or type(properties) ~= "table" then
    return false
  end
  local list, exclusives = {}, 0
  for key in pairs(properties) do
    local field = definition.schema.properties[key]
    if not field then
      return false
    end
    exclusives = exclusives + (field.is_exclusive and 1 or 0)
    table.insert(list, { field = field, at = take_places(recipe, 1) })
  end
  recipe.properties[name] = list
  return exclusives <= 1
end

---@param recipe retrace.Recipe
---@param key any one of the description's
---@param value any
---@return boolean fits
local function plan_key(recipe, key, value)
  local field = fields.schema.by_name[key]
  if field then
    local is_spread = field.type == "vec"
    local at = take_places(recipe, is_spread and 3 or 1)
    table.insert(recipe.fields, { field = field, at = at, is_spread = is_spread })
  elseif key == "parent" then
    recipe.parent_at = take_places(recipe, 1)
  elseif key == "components" and type(value) == "table" then
    for name, properties in pairs(value) do
      if not plan_properties(recipe, name, properties) then
        return false
      end
    end
  else
    return key == "prefab"
  end
  return true
end

---Lists a part and its descendants.
---@param recipe retrace.Recipe
---@param part retrace.RecipePart
local function plan_parts(recipe, part)
  table.insert(recipe.parts, part)
  for _, base in ipairs(part.base.children or {}) do
    local child = { base = base, prefab_name = base.prefab, parent = part }
    part.tallies, child.label, child.count = origins.plan_node(part.tallies, base)
    child.at = take_places(recipe, 1)
    plan_parts(recipe, child)
  end
end

---@param raw table
---@param prefab retrace.Description
---@return retrace.Recipe?
local function new_recipe(raw, prefab)
  if prefab.size > MOST_PARTS or plans.spawn_problem(prefab) then
    return nil
  end
  local recipe = { base = prefab, prefab_name = prefab.loaded_as, length = OBJECT }
  recipe.parts, recipe.fields, recipe.properties = {}, {}, {}
  for key, value in pairs(raw) do
    if not plan_key(recipe, key, value) then
      return nil
    end
  end
  plan_parts(recipe, recipe)
  if recipe.prefab_name and not recipe.parts[2] then
    recipe.page = false
  end
  recipe_code.compile(recipe)
  return recipe
end

---@param prefab retrace.Description
---@param layout number
---@param raw table
---@return retrace.Recipe?
local function add_recipe(prefab, layout, raw)
  local recipe, book = new_recipe(raw, prefab), prefab.recipes
  if recipe then
    book = book and book.count < MOST_RECIPES and book or { by_layout = {}, count = 0 }
    book.by_layout[layout], book.count = recipe, book.count + 1
    prefab.recipes = book
  end
  return recipe
end

---@param recipe retrace.Recipe
---@return boolean
local function is_out_of_date(recipe)
  for _, use in ipairs(recipe.uses) do
    if not recipe_code.is_current(use) then
      return true
    end
  end
  return false
end

---@param recipe retrace.Recipe
---@param object retrace.Object
local function start(recipe, object)
  if not recipe.parts[2] then
    components.start_all(store.components[object.slot])
    lifecycle.arrive(object)
    return
  end
  local batch, made = {}, store.entries[object.slot] --[[@as any]]
  for at, part in ipairs(recipe.parts) do
    object = (part.at and made[part.at] or made)[OBJECT]
    batch[2 * at - 1], batch[2 * at] = object, store.components[object.slot]
  end
  builder.start(batch)
end

---Makes and starts the objects that a description says.
---@param raw any
---@return retrace.Object? # nil, with nothing made, if no recipe fits
function recipes.make(raw)
  if type(raw) ~= "table" or getmetatable(raw) or raw.children ~= nil then
    return nil
  end
  local prefab = raw.prefab == nil and NO_PREFAB or prefabs.loaded[raw.prefab]
  -- While a save loads, each child needs its whole origin as it is made.
  if not prefab or (origins.loading and prefab.size > 1) then
    return nil
  end
  local layout = keys.layout(raw, raw.components and 3 or 1)
  if not layout then
    return nil
  end
  local recipe = prefab.recipes and prefab.recipes.by_layout[layout]
    or apart(add_recipe, prefab, layout, raw)
  if not recipe then
    return nil
  elseif recipe.page ~= nil then
    ledger.make_room(recipe)
  end
  local object, may_start = apart(recipe.run, raw)
  if not object then
    prefab.recipes.by_layout[layout] = not is_out_of_date(recipe) and recipe or nil
    return nil
  elseif may_start then
    start(recipe, object)
  end
  return object
end

return recipes
