-- Compiled spawns. A recipe is worked out once for a prefab, or for none, and for one layout of the
-- description: which fields, components, properties and children it has. It then makes the object and
-- all its children with no search and no merging. scene/recipe_code.lua writes its code.
--
-- It explains nothing. Given anything wrong it makes nothing, and scene/spawn.lua finds the mistake.
local apart = require("retrace.base.apart")
local builder = require("retrace.scene.builder")
local components = require("retrace.core.objects.components")
local description = require("retrace.scene.description")
local fields = require("retrace.core.objects.fields")
local keys = require("retrace.base.keys")
local ledger = require("retrace.scene.ledger")
local lifecycle = require("retrace.core.objects.lifecycle")
local new_table = require("table.new")
local origins = require("retrace.core.objects.origins")
local plans = require("retrace.scene.plans")
local prefabs = require("retrace.scene.prefabs")
local recipe_code = require("retrace.scene.recipe_code")
local registry = require("retrace.core.objects.registry")
local store = require("retrace.core.store")
local unrolled = require("retrace.base.unrolled")

---What one spawn has checked and made: its recipe, its object, and then whatever the recipe has given
---a place. With a prefab, it goes on to be the object's entry (scene/document.lua), or a row of a
---ledger (scene/ledger.lua).
---@alias retrace.Made any[]

---A value that each spawn gives.
---@class retrace.Given
---@field field retrace.Field
---@field at integer its place in a retrace.Made
---@field is_spread? boolean it is a vec, kept as three numbers

---All that each spawn says of its object, or of one of the children that it lists.
---@class retrace.Form
---@field source string code for that part of the description
---@field prefab? string
---@field name? string a child's, which is kept so that no other text takes its address
---@field fields retrace.Given[]
---@field properties table<string, retrace.Given[]> by component
---@field children? retrace.Form[]

---One of the objects that a recipe makes.
---@class retrace.RecipePart
---@field base retrace.Description what a prefab says of it
---@field form? retrace.Form what each spawn says of it
---@field prefab_name? string
---@field tallies? table<string, retrace.Tally> of its children
---@field parent? retrace.RecipePart the first part has none of these four
---@field at? integer the place of its entry in a retrace.Made
---@field label? string of its origin
---@field count? integer

---A recipe is also the first of its own parts. Its `run` makes the objects. If any may need starting,
---that also gives true, or for several objects what it made.
---@class retrace.Recipe: retrace.RecipePart
---@field form retrace.Form
---@field parts retrace.RecipePart[] parents first
---@field prefabs table<string, retrace.Description> those that its forms name
---@field has_entries boolean whether they name any
---@field height integer
---@field parent_at? integer the place of the parent, if the description has one
---@field length integer of a retrace.Made
---@field uses retrace.Use[]
---@field run fun(raw: table): retrace.Object?, retrace.Made|boolean|nil

---@class retrace.RecipeBook
---@field by_layout table<number, retrace.Recipe>
---@field count integer

---@class retrace.Description
---@field recipes? retrace.RecipeBook a prefab's

local recipes = {}

local getmetatable, type = getmetatable, type

local OBJECT = 2
local MOST_PARTS, MOST_RECIPES = 64, 256
local SPAWN_KEYS, NOTHING = { parent = true }, {}

-- Stands for the prefab of a description that names none.
local NO_PREFAB = { fields = {}, components = {}, size = 1, height = 1, is_sound = true }

---@param recipe retrace.Recipe
---@param count integer
---@return integer first
local function take_places(recipe, count)
  recipe.length = recipe.length + count
  return recipe.length - count + 1
end

-- Forms go by the keys of the description itself. What its values come to may differ in the next.

---@param recipe retrace.Recipe
---@param name string a component's
---@param properties table
---@return retrace.Given[]? # nil if they might exclude each other
local function plan_properties(recipe, name, properties)
  local list, exclusives = {}, 0
  for key in pairs(properties) do
    local field = registry.definitions[name].schema.properties[key]
    exclusives = exclusives + (field.is_exclusive and 1 or 0)
    table.insert(list, { field = field, at = take_places(recipe, 1) })
  end
  return exclusives <= 1 and list or nil
end

---@param recipe retrace.Recipe
---@param raw table
---@return retrace.Given[]
local function plan_fields(recipe, raw)
  local list = {}
  for key in pairs(raw) do
    local field = fields.schema.by_name[key]
    if field then
      local is_spread = field.type == "vec"
      local at = take_places(recipe, is_spread and 3 or 1)
      table.insert(list, { field = field, at = at, is_spread = is_spread })
    end
  end
  return list
end

---Gives a place to each value of a description, and of the children that it lists.
---@param recipe retrace.Recipe
---@param raw table
---@param written retrace.Description the same, checked
---@param source string
---@param forms table<retrace.Description, retrace.Form> which gets the result, and the children's
---@return retrace.Form?
local function plan_form(recipe, raw, written, source, forms)
  local form = { source = source, prefab = raw.prefab, name = raw.name, properties = {} }
  form.fields, form.children = plan_fields(recipe, raw), raw.children and {}
  for name, properties in pairs(raw.components or NOTHING) do
    form.properties[name] = plan_properties(recipe, name, properties)
    if not form.properties[name] then
      return nil
    end
  end
  for at, child in ipairs(written.children or NOTHING) do
    local child_source = ("%s.children[%d]"):format(source, at)
    form.children[at] = plan_form(recipe, raw.children[at], child, child_source, forms)
    if not form.children[at] then
      return nil
    end
  end
  if form.prefab then
    recipe.prefabs[form.prefab], recipe.has_entries = prefabs.loaded[form.prefab], true
  end
  forms[written] = form
  return form
end

---Lists a part and its descendants.
---@param recipe retrace.Recipe
---@param part table
---@param merged retrace.Description its own
---@param forms table<retrace.Description, retrace.Form>
local function plan_parts(recipe, part, merged, forms)
  part.form, part.prefab_name = forms[merged.written or merged], merged.prefab
  part.base = not part.form and merged or merged.under or NO_PREFAB
  table.insert(recipe.parts, part)
  for _, below in ipairs(merged.children or NOTHING) do
    local child = { parent = part, at = take_places(recipe, 1) }
    child.label = recipe.has_entries and origins.node_label(below) or origins.CHILD_LABEL
    part.tallies, child.count = origins.plan_child(part.tallies, child.label)
    plan_parts(recipe, child, below, forms)
  end
end

---@param raw table
---@return retrace.Recipe?
local function new_recipe(raw)
  local written = description.check(raw, SPAWN_KEYS)
  local merged = written and prefabs.resolve(written)
  if not (written and merged) or merged.size > MOST_PARTS or plans.spawn_problem(merged) then
    return nil
  end
  local recipe = { parts = {}, prefabs = {}, has_entries = false, length = OBJECT }
  local forms = {}
  recipe.height, recipe.parent_at =
    merged.height, raw.parent ~= nil and take_places(recipe, 1) or nil
  if not plan_form(recipe, raw, written, "raw", forms) then
    return nil
  end
  plan_parts(recipe, recipe, merged, forms)
  if recipe.has_entries and not recipe.parts[2] then
    recipe.page = false
  end
  recipe_code.compile(recipe)
  return recipe
end

-- A child's name is a part of the layout, and some spawns give a new one every time. So a layout with
-- children has to come often before it gets a recipe.
local USES_TO_COMPILE = 8
local uses, layouts_counted = {}, 0

---@param layout number
---@return boolean
local function has_come_often(layout)
  if not uses[layout] then
    if layouts_counted == MOST_RECIPES / 4 then
      uses, layouts_counted = {}, 0
    end
    uses[layout], layouts_counted = 0, layouts_counted + 1
  end
  uses[layout] = uses[layout] + 1
  return uses[layout] >= USES_TO_COMPILE
end

---@param prefab retrace.Description
---@param layout number
---@param raw table
---@return retrace.Recipe?
local function add_recipe(prefab, layout, raw)
  local is_due = raw.children == nil or has_come_often(layout)
  local recipe, book = is_due and new_recipe(raw) or nil, prefab.recipes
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
  for name, prefab in pairs(recipe.prefabs) do
    if prefabs.loaded[name] ~= prefab then
      return true
    end
  end
  return false
end

---@param recipe retrace.Recipe
---@param object retrace.Object
---@param made any
local function start(recipe, object, made)
  if not recipe.parts[2] then
    components.start_all(store.components[object.slot])
    lifecycle.arrive(object)
    return
  end
  local batch = {}
  for at, part in ipairs(recipe.parts) do
    object = (part.at and made[part.at] or made)[OBJECT]
    batch[2 * at - 1], batch[2 * at] = object, store.components[object.slot]
  end
  builder.start(batch)
end

---@param value any
---@return boolean
local function is_bare_table(value)
  return type(value) == "table" and not getmetatable(value)
end

local any_child_unfit = unrolled.list(function(child, at, outline)
  if not is_bare_table(child) or child.children ~= nil then
    return true
  end
  local layout = keys.layout(child, child.components and 3 or 1)
  outline[3 * at - 1], outline[3 * at], outline[3 * at + 1] = layout, child.name, child.prefab
end)

---A number that is the same for descriptions which one recipe can make.
---@param raw table
---@return number?
local function layout_of(raw)
  local children = raw.children
  if children == nil then
    return (keys.layout(raw, raw.components and 3 or 1))
  elseif not is_bare_table(children) then
    return nil
  end
  local outline = new_table(3 * #children + 1, 0)
  outline[1] = keys.layout(raw, 3)
  return outline[1] and not any_child_unfit(children, outline) and keys.contents(outline) or nil
end

---Makes and starts the objects that a description says.
---@param raw any
---@return retrace.Object? # nil, with nothing made, if no recipe fits
function recipes.make(raw)
  if not is_bare_table(raw) then
    return nil
  end
  local prefab = raw.prefab == nil and NO_PREFAB or prefabs.loaded[raw.prefab]
  -- While a save loads, each child needs its whole origin as it is made.
  if not prefab or (origins.loading and (prefab.size > 1 or raw.children)) then
    return nil
  end
  local layout = layout_of(raw)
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
  local object, to_start = apart(recipe.run, raw)
  if not object then
    prefab.recipes.by_layout[layout] = not is_out_of_date(recipe) and recipe or nil
    return nil
  elseif to_start then
    start(recipe, object, to_start)
  end
  return object
end

return recipes
