-- Shared state: named tables of plain data that outlive scenes and reloads.
local classes = require("retrace.project.classes")
local json = require("retrace.base.json")
local modules = require("retrace.project.modules")
local plain = require("retrace.core.schema.plain")
local raise = require("retrace.base.raise")
local rollback = require("retrace.base.rollback")
local schema = require("retrace.core.schema")
local state_values = require("retrace.core.schema.values")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")
local types = require("retrace.core.schema.types")
local wording = require("retrace.base.wording")

---@class retrace.Shared
---@field values table what scripts hold; it stays the same table for good
---@field fields table<any, retrace.Field> its declared keys; it may hold others too
---@field in_play table<any, boolean?> the keys that a callback declared, rather than a top level
---@field stale table<any, boolean?> those of them that have been reset, and await a new declaration

---A value for shared state from outside the game.
---@class retrace.Preset
---@field keys string[] "shared", the table's name, and the keys inside it
---@field value any
---@field is_text? boolean

local shared = {}

---@type table<string, retrace.Shared>
shared.tables = rollback.track({})

---Presets whose table or key has not been declared yet.
---@type table<string, retrace.Preset>
local waiting = {}

---The field that a preset must fit: the declared one, or one like what is there.
---@param declared retrace.Shared
---@param keys string[]
---@param current any
---@return retrace.Field?
local function field_for(declared, keys, current)
  if #keys == 3 and declared.fields[keys[3]] then
    return declared.fields[keys[3]]
  end
  local kind = type(current)
  if kind == "boolean" or kind == "number" or kind == "string" then
    return schema.field(keys[#keys], { type = kind })
  end
  return nil
end

---@param field retrace.Field?
---@param preset retrace.Preset
---@return any value
---@return string? problem
local function checked_value(field, preset)
  if field then
    local value, problem = types.read(field, preset.value, preset.is_text)
    return schema.value_of(value), problem
  elseif not preset.is_text then
    return plain.copy(preset.value), plain.problem(preset.value)
  end
  local value, problem = json.decode(preset.value)
  if problem then
    return preset.value
  end
  return schema.value_of(value)
end

---A table that declares no keys takes any.
---@param declared retrace.Shared
---@param key string
---@return boolean
local function takes_key(declared, key)
  return next(declared.fields) == nil or declared.fields[key] ~= nil or declared.values[key] ~= nil
end

---Stores a value from outside the game.
---@param preset retrace.Preset
---@return true?
---@return string? problem
function shared.set(preset)
  local keys = preset.keys
  local declared = shared.tables[keys[2]]
  if not declared then
    return nil, wording.unknown("shared table", keys[2], shared.tables)
  elseif #keys < 3 then
    return nil, "expected shared.NAME.KEY"
  elseif not takes_key(declared, keys[3]) then
    return nil, wording.unknown("key", keys[3], tables.keys(declared.fields))
  end
  local holder = declared.values
  for at = 3, #keys - 1 do
    holder = holder[keys[at]]
    if not state_values.has_contents(holder) then
      return nil, ('"%s" is not a table'):format(keys[at])
    end
  end
  local key = keys[#keys]
  local value, problem = checked_value(field_for(declared, keys, holder[key]), preset)
  if problem then
    return nil, problem
  end
  holder[key] = value
  declared.stale[keys[3]] = nil
  if store.journal then
    store.journal:authored(holder, key, value)
  end
  return true
end

local function apply_waiting()
  for path, preset in pairs(waiting) do
    if shared.set(preset) then
      waiting[path] = nil
    end
  end
end

---Sets values now, or as soon as a script declares them.
---@param presets table<string, retrace.Preset>
function shared.preset(presets)
  waiting = tables.copy(presets)
  apply_waiting()
end

---Gives up on the presets that are still waiting.
---@return string? problem with the first of them
function shared.finish_presets()
  local path = tables.keys(waiting)[1]
  if not path then
    return nil
  end
  local _, problem = shared.set(waiting[path])
  waiting = {}
  return problem and ("%s: %s"):format(path, problem)
end

---@param key any
---@param default any
---@return retrace.Field
local function declare_key(key, default)
  -- Data may well have a key called `type`, so only a real type makes it a declaration.
  if type(default) == "table" and default.type ~= nil and not types.all[default.type] then
    default = { default = default }
  end
  return schema.field(tostring(key), default, true)
end

---A top level runs once for many games, but a callback declares its keys anew in each, so that a
---spec or a retrace gets the default that is written now.
---@param declared retrace.Shared
---@param key any
---@param default any
local function take_default(declared, key, default)
  local old, is_loading = declared.fields[key], modules.is_loading()
  local is_first = not old or declared.stale[key]
  if not (is_first or is_loading) then
    return
  end
  declared.fields[key] = declare_key(key, default)
  declared.in_play[key] = not is_loading
  declared.stale[key] = nil
  local value, new_default = declared.values[key], declared.fields[key].default
  local is_untouched = is_first and plain.equal(value, old and old.default)
  if is_untouched and not plain.equal(value, new_default) then
    declared.values[key] = schema.fresh_default(declared.fields[key])
    if store.journal then
      store.journal:declared(declared.values, key)
    end
  end
end

---@return retrace.Shared
local function new_table()
  local values = rollback.track({})
  classes.exclude(values)
  return {
    values = values,
    fields = rollback.track({}),
    in_play = rollback.track({}),
    stale = rollback.track({}),
  }
end

---`rt.shared`.
---@param name string
---@param defaults? table
---@return table
function shared.declare(name, defaults)
  if type(name) ~= "string" or type(defaults or {}) ~= "table" then
    raise('shared: expected a name and a table of defaults, as in rt.shared("score", { best = 0 })')
  end
  if not defaults and shared.tables[name] then
    return shared.tables[name].values
  end
  local declared = shared.tables[name] or new_table()
  shared.tables[name] = declared
  for key, default in next, defaults or {} do
    take_default(declared, key, default)
    if modules.is_loading() then
      modules.note_default(("%s.%s"):format(name, key), declared.fields[key])
    end
  end
  if next(waiting) then
    apply_waiting()
  end
  return declared.values
end

---A key that is at its default keeps the same table, which a script's top level may be holding.
---@param declared retrace.Shared
---@param key any
local function reset_key(declared, key)
  local field = declared.fields[key]
  if not (field and plain.equal(declared.values[key], field.default)) then
    declared.values[key] = field and schema.fresh_default(field)
  end
  declared.stale[key] = declared.in_play[key]
end

---Puts every table back to its defaults.
---@param except? table<string, any> the names of some to leave alone
function shared.reset(except)
  for name, declared in next, shared.tables do
    if not (except and except[name]) then
      for key in next, tables.copy(declared.values, declared.fields) do
        reset_key(declared, key)
      end
    end
  end
end

---The tables that play changes, for whoever copies them.
---@return table[]
function shared.holders()
  local holders = {}
  for _, declared in pairs(shared.tables) do
    tables.append(holders, { declared.values, declared.stale })
  end
  return holders
end

---The tables that say which keys have been declared. A key that play declares must be new again
---when that tick is played again, or it would not get its default.
---@return table[]
function shared.declarations()
  local found = {}
  for _, declared in pairs(shared.tables) do
    tables.append(found, { declared.fields, declared.in_play })
  end
  return found
end

---The keys of each table that are not at their defaults now.
---@return table<string, table<any, true>>
function shared.changes()
  local changes = {}
  for name, declared in next, shared.tables do
    changes[name] = {}
    for _, key in ipairs(shared.changed_keys(declared)) do
      changes[name][key] = true
    end
  end
  return changes
end

---Gives every other key than these its default, as that is written now.
---@param changes table<string, table<any, true>>
function shared.reset_unchanged(changes)
  for name, declared in next, shared.tables do
    for key in next, tables.copy(declared.values, declared.fields) do
      if not (changes[name] and changes[name][key]) then
        reset_key(declared, key)
      end
    end
  end
end

---Takes over the values of some tables, by name. A key that it lacks gets its default.
---@param copies table<string, table>
function shared.restore(copies)
  shared.reset()
  for name, values in next, copies do
    local live = shared.declare(name)
    for key, value in next, values do
      live[key] = value
      shared.tables[name].stale[key] = nil
    end
  end
end

---@param declared retrace.Shared
---@return table
function shared.table_to_json(declared)
  local result = next(declared.values) and plain.to_json(declared.values) or json.object({})
  for key in next, declared.fields do
    if type(key) == "string" and result[key] == nil then
      result[key] = json.null
    end
  end
  return result
end

---@return table
function shared.to_json()
  local result = json.object({})
  for name, declared in next, shared.tables do
    result[name] = shared.table_to_json(declared)
  end
  return result
end

---The keys that are not at their defaults, in order. Only those count as state, so that it does not
---matter which scripts have been loaded.
---@param declared retrace.Shared
---@return any[]
function shared.changed_keys(declared)
  local changed = {}
  for key in pairs(tables.copy(declared.values, declared.fields)) do
    local field = declared.fields[key]
    if not plain.equal(declared.values[key], field and field.default) then
      changed[#changed + 1] = key
    end
  end
  return changed
end

return shared
