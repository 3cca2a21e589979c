-- Writes the code of a recipe (scene/recipes.lua): a straight line of calls, which checks all that a
-- spawn gives, creates the objects, and then gives them their components.
--
-- A trace can hold only so much, so the line is cut into stages. They share nothing but `raw`, the
-- description, and `made`. `K` holds the code's constants.
local apart = require("retrace.base.apart")
local builder = require("retrace.scene.builder")
local components = require("retrace.core.objects.components")
local core_component = require("retrace.core.objects.core_component")
local description = require("retrace.scene.description")
local document = require("retrace.scene.document")
local field_schema = require("retrace.core.objects.field_schema")
local fields = require("retrace.core.objects.fields")
local index = require("retrace.core.store.index")
local json = require("retrace.base.json")
local ledger = require("retrace.scene.ledger")
local lifecycle = require("retrace.core.objects.lifecycle")
local native = require("retrace.base.native")
local origins = require("retrace.core.objects.origins")
local prefabs = require("retrace.scene.prefabs")
local registry = require("retrace.core.objects.registry")
local schema = require("retrace.core.schema")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")
local transform_fields = require("retrace.core.objects.transform_fields")
local types = require("retrace.core.schema.types")
local unrolled = require("retrace.base.unrolled")
local vec = require("retrace.base.vec")

---A kind of component, as it was when a recipe was written.
---@class retrace.Use
---@field definition retrace.Definition
---@field schema retrace.Schema
---@field order number

---A core component of one part, to which each spawn gives properties.
---@class retrace.Settling
---@field definition retrace.Definition
---@field given retrace.Given[]
---@field last? table its checked properties in the last spawn

local recipe_code = {}

-- Roughly how much of a trace each kind of step takes, and how much a stage may.
local LIGHT, MEDIUM, HEAVY, MOST_WEIGHT = 0, 1, 4, 22

---Whether no reload has changed the component since.
---@param use retrace.Use
---@return boolean
function recipe_code.is_current(use)
  local definition = use.definition
  return registry.definitions[definition.name] == definition
    and definition.schema == use.schema
    and definition.order == use.order
end

---What the code calls.
local steps = {
  append = components.append,
  arrive = lifecycle.arrive,
  begin = transform_fields.begin,
  begin_list = components.begin_list,
  begin_row = ledger.begin_row,
  C = native.C,
  create = builder.create_bare,
  initialize = fields.initialize_one,
  is_current = recipe_code.is_current,
  next_origin = origins.next_spawn,
  prefabs = prefabs,
  set_entry = document.spawned_entry,
  store = store,
}

---@param count integer
---@return boolean
function steps.has_room(count)
  return store.world.held_count + count <= store.world.limit
end

---@param given any
---@param height integer
---@return retrace.Object?
function steps.find_parent(given, height)
  local parent = type(given) == "string" and index.names:first(given) or given
  return not builder.parent_problem(parent, height) and parent or nil
end

---@param made retrace.Made
---@param at integer
---@param field retrace.Field one of an object's own
---@param value any
---@return boolean fits
function steps.take_field(made, at, field, value)
  local checked, problem = field_schema.try(field, value)
  made[at] = checked
  return not problem
end

local usual_vec = transform_fields.usual_vec

---The same for a vec, which takes three places.
---@param made retrace.Made
---@param at integer
---@param field retrace.Field
---@param value any
---@return boolean fits
function steps.take_vec(made, at, field, value)
  local checked = usual_vec(value) or field_schema.try(field, value)
  if not checked then
    return false
  end
  made[at], made[at + 1], made[at + 2] = checked.x, checked.y, checked.z
  return true
end

---@param made retrace.Made
---@param at integer
---@param field retrace.Field a component's
---@param value any
---@param has_parts boolean then it may name a prefab's parts or a child, which do not exist yet
---@return boolean fits
function steps.take_property(made, at, field, value, has_parts)
  local checked, problem = types.check(field, value)
  made[at] = checked
  -- A recipe takes it that such a property displaces the prefab's.
  if problem or (field.is_exclusive and rawequal(checked, json.null)) then
    return false
  end
  local names = not has_parts and index.names.rosters or nil
  return not description.reference_problem(field, checked, names)
end

---Unlike `==`, it tells 0 from -0.
---@param a any
---@param b any
---@return boolean
local function is_identical(a, b)
  if vec.is(a) and vec.is(b) then
    return is_identical(a.x, b.x) and is_identical(a.y, b.y) and is_identical(a.z, b.z)
  end
  return rawequal(a, b) and (not rawequal(a, 0) or 1 / a == 1 / b)
end

local any_differs = unrolled.list(function(given, _, a, b)
  return not is_identical(a[given.field.name], b[given.field.name])
end)

---The properties of a core component, if they are right together. Spawns that give the same ones in a
---row get the same table, and so can share their values.
---@param settling retrace.Settling
---@param checked table
---@return table?
function steps.settle(settling, checked)
  local last, definition = settling.last, settling.definition
  if last and not any_differs(settling.given, last, checked) then
    core_component.expect_many(last)
    return last
  end
  local validate = definition.core.validate
  if validate and validate(schema.fill(definition.schema, checked)) then
    return nil
  end
  settling.last = checked
  return checked
end

---@param made retrace.Made
---@param part retrace.RecipePart
---@param parent retrace.Object
---@return any[] entry
function steps.create_part(made, part, parent)
  local object = builder.create_bare(parent, part.label or "", part.count or 1)
  origins.set_planned(object.slot, parent.slot, part.parent.tallies)
  return { part, object, made }
end

---@class retrace.RecipeWriter
---@field recipe retrace.Recipe
---@field constants any[]
---@field stages string[][] the lines of each
---@field weight integer of the last stage
---@field settled table<retrace.Given[], integer> the place of each core component's properties
local Writer = {}
Writer.__index = Writer

---@param weight integer
---@param format string
---@param ... any
function Writer:line(weight, format, ...)
  if self.weight + weight > MOST_WEIGHT then
    self.stages[#self.stages + 1], self.weight = {}, 0
  end
  self.weight = self.weight + weight
  table.insert(self.stages[#self.stages], format:format(...))
end

---A line that gives up unless something holds.
---@param weight integer
---@param format string
---@param ... any
function Writer:demand(weight, format, ...)
  self:line(weight, "if not %s then return nil end", format:format(...))
end

---@param value any
---@return string code
function Writer:constant(value)
  table.insert(self.constants, value)
  return ("K[%d]"):format(#self.constants)
end

---@param code string which makes a table that lasts as long as its object
---@return string code
local function lasting(code)
  local format = "C.slabs_use_arena(C.SLABS_OBJECT_PARTS) %s C.slabs_use_arena(C.SLABS_GENERAL)"
  return format:format(code)
end

---@param part retrace.RecipePart
---@return string code
local function object_of(part)
  return part.at and ("made[%d][2]"):format(part.at) or "made[2]"
end

---@param part retrace.RecipePart
---@return retrace.Definition[]
function Writer:lineup(part)
  local given = part.form and part.form.properties
  return components.lineup_of(tables.copy(part.base.components, given))
end

---Code for the checked properties of one of a part's components, given over the prefab's.
---@param part retrace.RecipePart
---@param definition retrace.Definition
---@return string code
function Writer:merged(part, definition)
  local under = part.base.components[definition.name] or {}
  local list = part.form and part.form.properties[definition.name]
  if not (list and list[1]) then
    return self:constant(under)
  elseif self.settled[list] then
    return ("made[%d]"):format(self.settled[list])
  end
  local codes, items = {}, {}
  for _, given in ipairs(list) do
    codes[given.field.name] = ("made[%d]"):format(given.at)
  end
  for key, value in pairs(schema.merge(definition.schema, under, codes)) do
    items[#items + 1] = ("[%q] = %s"):format(key, codes[key] or self:constant(value))
  end
  return "{ " .. table.concat(items, ", ") .. " }"
end

function Writer:check_definitions()
  local is_used = {}
  for _, part in ipairs(self.recipe.parts) do
    for _, definition in ipairs(self:lineup(part)) do
      if not is_used[definition] then
        local use =
          { definition = definition, schema = definition.schema, order = definition.order }
        is_used[definition] = true
        table.insert(self.recipe.uses, use)
        self:demand(LIGHT, "is_current(%s)", self:constant(use))
      end
    end
  end
end

---@param part retrace.RecipePart
---@param form retrace.Form its own
---@param name string a component's
function Writer:check_properties(part, form, name)
  local recipe, definition, list = self.recipe, registry.definitions[name], form.properties[name]
  local has_parts = recipe.has_entries or recipe.parts[2] ~= nil
  for _, given in ipairs(list) do
    local value = ("%s.components[%q][%q]"):format(form.source, name, given.field.name)
    local field = self:constant(given.field)
    self:demand(MEDIUM, "take_property(made, %d, %s, %s, %s)", given.at, field, value, has_parts)
  end
  -- The prefab's own components are known to be right.
  if definition.core and (list[1] or not part.base.components[name]) then
    local at, settling = recipe.length + 1, self:constant({ definition = definition, given = list })
    self:line(MEDIUM, "made[%d] = settle(%s, %s)", at, settling, self:merged(part, definition))
    self:demand(LIGHT, "made[%d]", at)
    self.settled[list], recipe.length = at, at
  end
end

---@param part retrace.RecipePart
---@param form retrace.Form its own
function Writer:check_form(part, form)
  if part.parent and form.prefab then -- the first part's prefab keeps the recipe
    local version = self:constant(self.recipe.prefabs[form.prefab])
    self:demand(LIGHT, "(prefabs.loaded[%q] == %s)", form.prefab, version)
  end
  for _, given in ipairs(form.fields) do
    local field, name = self:constant(given.field), given.field.name
    local step = given.is_spread and "take_vec" or "take_field"
    self:demand(MEDIUM, "%s(made, %d, %s, %s.%s)", step, given.at, field, form.source, name)
  end
  for name in pairs(form.properties) do
    self:check_properties(part, form, name)
  end
end

function Writer:check()
  local recipe = self.recipe
  self:check_definitions()
  for _, part in ipairs(recipe.parts) do
    if part.form then
      self:check_form(part, part.form)
    end
  end
  if recipe.parent_at then
    self:line(MEDIUM, "made[%d] = find_parent(raw.parent, %d)", recipe.parent_at, recipe.height)
    self:demand(LIGHT, "made[%d]", recipe.parent_at)
  end
  self:demand(LIGHT, "has_room(%d)", #recipe.parts)
end

---@param part retrace.RecipePart
function Writer:set_fields(part)
  local lines, slot = {}, object_of(part) .. ".slot"
  for name, value in pairs(part.base.fields) do
    lines[name] = ("initialize(%q, %s, %s)"):format(name, self:constant(value), slot)
  end
  for _, given in ipairs(part.form and part.form.fields or {}) do
    local name, at = given.field.name, given.at
    if given.is_spread then
      local format = "begin.%s(%s, made[%d], made[%d], made[%d])"
      lines[name] = format:format(name, slot, at, at + 1, at + 2)
    else
      lines[name] = ("initialize(%q, made[%d], %s)"):format(name, at, slot)
    end
  end
  for _, line in pairs(lines) do
    self:line(MEDIUM, "%s", line)
  end
end

---With no prefab, an object has no entry, and keeps just the properties that it was given.
---@param part retrace.RecipePart
function Writer:keep_given(part)
  local items = {}
  for name in pairs(part.form.properties) do
    items[#items + 1] = ("[%q] = %s"):format(name, self:merged(part, registry.definitions[name]))
  end
  if items[1] then
    self:line(MEDIUM, "store.given[%s.slot] = { %s }", object_of(part), table.concat(items, ", "))
  end
end

function Writer:write_row()
  self:line(LIGHT, "local page, offset = begin_row(recipe, made[2])")
  for at = 3, self.recipe.length do
    self:line(LIGHT, "page[offset + %d] = made[%d]", at, at)
  end
end

function Writer:create()
  local recipe = self.recipe
  local parent = recipe.parent_at and ("made[%d]"):format(recipe.parent_at) or "nil"
  local prefab, label = recipe.prefab_name or "", origins.spawn_label(recipe.prefab_name)
  self:line(HEAVY, "made[2] = create(%s, next_origin(%q, %q))", parent, prefab, label)
  for _, part in ipairs(recipe.parts) do
    if part.parent then
      local format = "made[%d] = create_part(made, %s, %s)"
      self:line(HEAVY, format, part.at, self:constant(part), object_of(part.parent))
    end
    self:set_fields(part)
  end
  for _, part in ipairs(recipe.parts) do
    if not recipe.has_entries then
      self:keep_given(part)
    elseif recipe.page ~= nil then
      self:write_row()
    else
      self:line(LIGHT, "set_entry(%s)", part.at and ("made[%d]"):format(part.at) or "made")
    end
  end
end

---@param part retrace.RecipePart
function Writer:attach(part)
  local lineup, object = self:lineup(part), object_of(part)
  local room = ("nil, "):rep(#lineup)
  for _, definition in ipairs(lineup) do
    room = room .. ("[%q] = none, "):format(definition.name)
  end
  if lineup[1] then
    self:line(LIGHT, "%s", lasting(("begin_list(%s, { %s })"):format(object, room)))
  end
  for at, definition in ipairs(lineup) do
    local checked = self:merged(part, definition)
    local format = "append(%s, %d, %q, %s, %s)"
    self:line(HEAVY, format, object, at, definition.name, self:constant(definition), checked)
  end
end

---Leaves starting to the caller, so that what a script does there cannot spoil these traces.
function Writer:finish()
  local to_start = self.recipe.parts[2] and "made" or "true"
  for _, use in ipairs(self.recipe.uses) do
    local methods = use.definition.core and "core" or "class"
    local format = "if %s.%s.start then return made[2], %s end"
    self:line(LIGHT, format, self:constant(use.definition), methods, to_start)
  end
  for _, part in ipairs(self.recipe.parts) do
    self:line(LIGHT, "arrive(%s)", object_of(part))
  end
end

---@return string
function Writer:source()
  local lines = { "local steps, K, recipe = ...", "local stages = {}" }
  -- A table that is made with this, unlike with a literal nil, keeps a place for the key.
  lines[#lines + 1] = "local none = nil"
  for name in pairs(steps) do
    lines[#lines + 1] = ("local %s = steps.%s"):format(name, name)
  end
  for at, stage in ipairs(self.stages) do
    lines[#lines + 1] = ("stages[%d] = function(raw, made)"):format(at)
    if at == 1 then
      local line = ("made = { recipe%s }"):format((", nil"):rep(self.recipe.length - 1))
      lines[#lines + 1] = self.recipe.parts[2] and lasting(line) or line
    end
    tables.append(lines, stage)
    lines[#lines + 1] = at < #self.stages and "return made end" or "return made[2] end"
  end
  lines[#lines + 1] = "return stages"
  return table.concat(lines, "\n")
end

---@param stages function[]
---@return fun(raw: table): retrace.Object?, retrace.Made|boolean|nil
local function one_after_another(stages)
  return function(raw)
    local result, to_start -- the last stage gives the object, and the others `made`
    for at = 1, #stages do
      result, to_start = apart(stages[at], raw, result)
      if not result then
        return nil
      end
    end
    return result, to_start
  end
end

---Gives a recipe its `uses` and `run`.
---@param recipe retrace.Recipe
function recipe_code.compile(recipe)
  local writer = { recipe = recipe, constants = {}, stages = { {} }, weight = 0, settled = {} }
  setmetatable(writer, Writer)
  recipe.uses = {}
  writer:check()
  writer:create()
  for _, part in ipairs(recipe.parts) do
    writer:attach(part)
  end
  writer:finish()
  local stages =
    assert(loadstring(writer:source(), "@retrace/recipe"))(steps, writer.constants, recipe)
  recipe.run = stages[2] and one_after_another(stages) or stages[1]
end

-- Its loop is too short to be worth a trace.
jit.off(one_after_another, true)

return recipe_code
