-- Brings the instances of a reloaded behaviour in line with its new declarations.
local authoring = require("retrace.scene.authoring")
local callbacks = require("retrace.core.objects.callbacks")
local components = require("retrace.core.objects.components")
local document = require("retrace.scene.document")
local plain = require("retrace.core.schema.plain")
local store = require("retrace.core.store")
local types = require("retrace.core.schema.types")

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
    if not is_same then
      table.insert(changed, field)
    end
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
---@return boolean
local function still_fits(instance, field)
  local _, problem = types.check(field, rawget(instance, field.name))
  return problem == nil
end

---@param instance retrace.Behaviour
---@param field retrace.Field
---@param was retrace.Field?
---@param name string the behaviour's
local function migrate_field(instance, field, was, name)
  local object = instance.object
  if not was or (field.is_state and not still_fits(instance, field)) then
    rawset(instance, field.name, components.own_value(field, field.default, object))
  elseif not field.is_state then
    local is_overridden = document.properties(object, name)[field.name] ~= nil
    if not (is_overridden and still_fits(instance, field)) then
      authoring.set_property(instance, field, field.default)
    end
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
    local gains_or_loses_draw = (class.draw == nil) ~= (each.old_draw == nil)
    if #each.changed > 0 or class.on_reload or gains_or_loses_draw then
      by_definition[each.definition] = each
    end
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
    if each.definition.class.on_reload then
      for _, instance in ipairs(each.instances) do
        if components.is_attached(instance) then
          callbacks.call(instance, "on_reload")
        end
      end
    end
  end
end

return migration
