-- Finds the fields of the game's modules and classes that play changes, and that are not state.
local classes = require("retrace.project.classes")
local digest = require("retrace.core.digest")
local is_state = require("retrace.tools.run.is_state")
local keys = require("retrace.base.keys")
local modules = require("retrace.project.modules")
local project = require("retrace.project.project")
local sources = require("retrace.project.sources")
local values = require("retrace.core.schema.values")

---@class retrace.SampledTable
---@field value table
---@field name string
---@field sample? table<any, number> the digest of each field
---@field is_state? boolean
---@field kept? table<any, true> the fields that have turned out to be state

-- A list of items changes when an item does, and state may refer to the item alone.
local ENTRY_LEVELS = 2

---@type retrace.SampledTable[]
local sampled = {}

---The creation number of the newest script that was loaded when that list was made.
local listed_modules = 0

---@return number
local function newest_module()
  local newest = 0
  for _, module in pairs(modules.loaded) do
    newest = math.max(newest, keys.creation_number(module))
  end
  return newest
end

---@param named retrace.NamedTable
---@return boolean
local function is_wanted(named)
  local script = named.name:match("^[^ ]*")
  local source = sources.accepted[modules.file_of(script) or ""]
  local is_games_own = script == "_G" or (source ~= nil and not project.is_stock(source.path))
  local holds_code = classes.is_module(named.value) or classes.is_class(named.value)
  return is_games_own and holds_code and not named.name:find("[ .]_")
end

---A script that has just run may have added to any table, so the samples begin again.
local function follow_modules()
  if listed_modules ~= newest_module() then
    sampled, listed_modules = {}, newest_module()
    for _, module in pairs(modules.loaded) do
      for _, named in pairs(module.made.best) do
        if is_wanted(named) then
          table.insert(sampled, { value = named.value, name = named.name })
        end
      end
    end
  end
end

---A function, or a table that is sampled by itself, counts by its identity.
---@param value any
---@return number
local function number_for(value)
  if type(value) == "function" or classes.is_module(value) or values.kind(value) == "class" then
    return keys.creation_number(value)
  end
  return digest.of(value)
end

---@param named retrace.SampledTable
---@param key any
---@return string? remedy nil if the change is kept after all
local function remedy_for(named, key)
  local value = rawget(named.value, key)
  if type(value) == "function" then
    return "A save cannot hold a function, so keep a name in `state`"
  end
  named.is_state = named.is_state or is_state(named.value)
  if named.is_state or (values.has_contents(value) and is_state(value, ENTRY_LEVELS)) then
    named.kept[key] = true
    return nil
  end
  return "Keep it in `rt.shared`, or start its name with _ if it is only a cache"
end

---@param named retrace.SampledTable
---@param found table<string, string>
local function sample(named, found)
  local before, now = named.sample, {}
  named.kept = named.kept or {}
  for key, value in pairs(named.value) do
    local is_public = type(key) == "number" or (type(key) == "string" and key:sub(1, 1) ~= "_")
    if is_public and not named.kept[key] then
      now[key] = number_for(value)
      local field = before and before[key] ~= now[key] and ("%s.%s"):format(named.name, key)
      if field then
        found[field] = found[field] or remedy_for(named, key)
      end
    end
  end
  named.sample = now
end

---Takes a sample, and adds what has changed since the last one.
---@param found table<string, string> the remedy for each field, by its name
return function(found)
  follow_modules()
  for _, named in ipairs(sampled) do
    sample(named, found)
  end
end
