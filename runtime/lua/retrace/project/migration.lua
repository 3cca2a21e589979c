-- Brings the instances of a reloaded behaviour in line with its new declarations.
local authoring = require("retrace.scene.authoring")
local callbacks = require("retrace.sim.callbacks")
local components = require("retrace.world.components")
local document = require("retrace.scene.document")
local plain = require("retrace.schema.plain")
local store = require("retrace.world.store")
local types = require("retrace.schema.types")

---@class retrace.Migration
---@field definition retrace.Definition with its new schema
---@field old retrace.Schema
---@field changed retrace.Field[] those that are new, or have another type or default
---@field old_draw any the `draw` method that it had
---@field instances retrace.Behaviour[] filled in only if they need anything

local migration = {}

local RULES = { "type", "min", "max", "options", "optional", "is_state" }

---Whether a file that suited the old schema might not suit the new one.
---@param old retrace.Schema
---@param new retrace.Schema
---@return boolean
function migration.narrows(old, new)
  for name, field in next, old.properties do
    for _, rule in ipairs(RULES) do
      if not (new.by_name[name] and plain.equal(field[rule], new.by_name[name][rule])) then
        return true
      end
    end
  end
  return false
end

---@param definition retrace.Definition
---@param old retrace.Schema
---@return retrace.Migration
function migration.new(definition, old)
  local changed = {}
  for _, field in ipairs(definition.schema.fields) do
    local was = old.by_name[field.name]
    local is_same = was
      and was.type == field.type
      and (field.is_state or plain.equal(was.default, field.default))
    changed[#changed + 1] = not is_same and field or nil
  end
  return {
    definition = definition,
    old = old,
    changed = changed,
    old_draw = definition.class.draw,
    instances = {},
  }
end

---@param instance retrace.Behaviour
---@param field retrace.Field
---@param was retrace.Field?
---@param name string the behaviour's
local function migrate_field(instance, field, was, name)
  local object = instance.object
  local fits = was and select(2, types.check(field, rawget(instance, field.name))) == nil
  if not was or (field.is_state and not fits) then
    rawset(instance, field.name, components.own_value(field, field.default, object))
  elseif
    not field.is_state and not (fits and document.properties(object, name)[field.name] ~= nil)
  then
    authoring.set_property(instance, field, field.default)
  end
  if store.journal and not (was and was.type == field.type) then
    -- The past holds values of another type, which the new code cannot take.
    store.journal:authored(instance, field.name, rawget(instance, field.name))
  end
end

---Finds every instance, those that a rewind may yet bring back too.
---@param migrations table<retrace.Definition, retrace.Migration>
local function gather(migrations)
  for _, owned in ipairs(store.components) do
    for at = 1, #owned do
      local found = migrations[components.definition_of(owned[at])]
      if found then
        table.insert(found.instances, owned[at])
      end
    end
  end
end

---Gives new fields their defaults, and applies edited defaults where nothing overrides them.
---@param migrations retrace.Migration[]
function migration.apply(migrations)
  local by_definition = {}
  for _, each in ipairs(migrations) do
    local class = each.definition.class or {}
    local is_needed = each.changed[1]
      or class.on_reload
      or (class.draw == nil) ~= (each.old_draw == nil)
    by_definition[each.definition] = is_needed and each or nil
  end
  if next(by_definition) then
    gather(by_definition)
  end
  for _, each in ipairs(migrations) do
    for _, instance in ipairs(each.instances) do
      for _, field in ipairs(each.changed) do
        migrate_field(instance, field, each.old.by_name[field.name], each.definition.name)
      end
      components.note_drawing(instance.object.slot)
    end
  end
end

---Calls `on_reload`, once everything else has been applied.
---@param migrations retrace.Migration[]
function migration.announce(migrations)
  for _, each in ipairs(migrations) do
    for _, instance in ipairs(each.definition.class.on_reload and each.instances or {}) do
      if components.is_attached(instance) then
        callbacks.call(instance, "on_reload")
      end
    end
  end
end

return migration
