-- Warns, in development, of state that is kept where saves, rewind and replays cannot follow it.
--
-- Both checks compare samples, and are spaced so as to take a small share of the run.
local blocks = require("retrace.core.heap.blocks")
local clock = require("retrace.core.sim.clock")
local digest = require("retrace.core.digest")
local dispatch = require("retrace.core.objects.dispatch")
local hooks = require("retrace.base.hooks")
local is_state = require("retrace.tools.run.is_state")
local keys = require("retrace.base.keys")
local log = require("retrace.base.log")
local project = require("retrace.project.project")
local reach = require("retrace.core.heap.reach")
local sample_modules = require("retrace.tools.run.module_fields")
local saves = require("retrace.features.save.pending")
local settings = require("retrace.scene.settings")
local sources = require("retrace.project.sources")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")
local timings = require("retrace.base.timings")
local trace = require("retrace.core.trace")
local values = require("retrace.core.schema.values")

local warnings = {}

-- After a check, the game runs this many times as long before the next.
local PAUSE_FACTOR = 50
local MOST_OBJECTS, MOST_INSTANCES, TICKS_BETWEEN_SAMPLES = 5000, 20, 10

---How many of the values in a field are looked at for what a rewind cannot see.
local MOST_VALUES = 200

local next_drawing_check, ticks_to_field_check = 0, 0

---One name for the same field of every instance, so that there is one warning.
---@param difference retrace.Difference
---@return string
local function name_of(difference)
  local holder = difference.holder == "" and "object" or difference.holder
  return difference.key == nil and holder or ("%s.%s"):format(holder, tostring(difference.key))
end

---Draws a frame, and now and then looks at what that has changed.
---@param draw function
---@param ... any
function warnings.watch_drawing(draw, ...)
  local began = timings.now()
  if began < next_drawing_check or store.world.alive_count > MOST_OBJECTS then
    return draw(...)
  end
  local before = trace.take()
  local cost = 2 * (timings.now() - began)
  draw(...)
  local difference = trace.difference(before)
  next_drawing_check = timings.now() + PAUSE_FACTOR * cost
  if difference then
    local message = "drawing has changed %s. Frames are not replayed, so the game will not play the "
      .. "same again; change it in update"
    log.warn(message:format(name_of(difference)))
  end
end

---@class retrace.FieldSample
---@field digests table<string, number> of each undeclared field
---@field identities table<string, number?> the creation number of each that is a table

---What each instance had when it was last looked at.
---@type table<retrace.Behaviour, retrace.FieldSample>
local samples = setmetatable({}, { __mode = "k" })

---Those that have been seen to change, as "behaviour.field", with their scripts.
---@type table<string, string>
local changed = {}

---The same for the fields of modules and classes, with their remedies.
---@type table<string, string>
local changed_in_modules = {}

---Tables that have turned out to be state, such as a shared table that `start` keeps on `self`.
---@type table<table, true?>
local state_tables = setmetatable({}, { __mode = "k" })

---@param instance retrace.Behaviour
---@param definition retrace.Definition
---@return retrace.FieldSample
local function take_sample(instance, definition)
  local taken = { digests = {}, identities = {} }
  for key, value in pairs(instance) do
    local is_undeclared = type(key) == "string" and not definition.schema.by_name[key]
    if is_undeclared and key ~= "object" and key:sub(1, 1) ~= "_" then
      taken.digests[key] = digest.of(value)
      taken.identities[key] = values.has_contents(value) and keys.creation_number(value) or nil
    end
  end
  return taken
end

---Whether the field leads to the same table as before, and that table is state.
---@param value any
---@param identity_before number?
---@return boolean?
local function is_alias(value, identity_before)
  if not (values.has_contents(value) and keys.creation_number(value) == identity_before) then
    return false
  end
  state_tables[value] = state_tables[value] or is_state(value) or nil
  return state_tables[value]
end

---@param instance retrace.Behaviour
---@param definition retrace.Definition
local function sample(instance, definition)
  local before, now = samples[instance], take_sample(instance, definition)
  samples[instance] = now
  for key in pairs(before and tables.copy(before.digests, now.digests) or {}) do
    local name = before.digests[key] ~= now.digests[key] and ("%s.%s"):format(definition.name, key)
    if name and not (changed[name] or is_alias(rawget(instance, key), before.identities[key])) then
      changed[name] = definition.file
    end
  end
end

-- What `on_reload` and `on_property` work out again is not changed by play.
for _, notice in ipairs({ "reloaded", "map_reloaded", "tweaked", "edited" }) do
  hooks.on(notice, function()
    tables.refill(samples, {})
  end)
end

---Whether the table is empty, and its metatable keeps elsewhere what is written to it.
---@param value table
---@return boolean
local function is_proxy(value)
  local metatable = debug.getmetatable(value)
  local writer = metatable and next(value) == nil and rawget(metatable, "__newindex")
  return type(writer) == "table" or (writer and type(rawget(metatable, "__index")) == "function")
end

local BLOCK = "an FFI array or struct, or a string buffer"
local PROXY = "a proxy that keeps its values behind a metatable"

---What the value is, or near its top holds, that can change where a rewind does not look.
---@param root any
---@return string?
local function hidden_in(root)
  local queue = { root }
  for _, value in ipairs(queue) do
    if values.has_contents(value) and is_proxy(value) then
      return PROXY
    elseif values.has_contents(value) then
      for _, item in next, value do
        if #queue == MOST_VALUES then
          break
        end
        queue[#queue + 1] = item
      end
    elseif reach.is_block(value) and (type(value) ~= "cdata" or blocks.own_size(value)) then
      return BLOCK
    end
  end
  return nil
end

---@param instance retrace.Behaviour
---@param definition retrace.Definition
local function warn_of_hidden(instance, definition)
  for _, field in ipairs(definition.schema.fields) do
    local hidden = hidden_in(rawget(instance, field.name))
    if hidden then
      local message =
        "%s: %s.%s holds %s, whose contents are not rewound. Keep them in a plain table"
      log.warn(message:format(definition.file, definition.name, field.name, hidden))
    end
  end
end

---@param definition retrace.Definition
---@return boolean
local function is_games_own(definition)
  local source = definition.file and sources.accepted[definition.file]
  return source ~= nil and not project.is_stock(source.path)
end

---Call it after each tick.
function warnings.watch_fields()
  ticks_to_field_check = ticks_to_field_check - 1
  if ticks_to_field_check > 0 then
    return
  end
  local began = os.clock() -- the processor's time, which other programs do not lengthen
  for _, pool in ipairs(dispatch.pools()) do
    if pool.instances[1] and is_games_own(pool.definition) then
      for at = 1, math.min(#pool.instances, MOST_INSTANCES) do
        sample(pool.instances[at], pool.definition)
      end
      if settings.current.rewind and not pool.definition.during_rewind then
        warn_of_hidden(pool.instances[1], pool.definition)
      end
    end
  end
  sample_modules(changed_in_modules)
  local cost = os.clock() - began
  ticks_to_field_check = math.max(TICKS_BETWEEN_SAMPLES, PAUSE_FACTOR * cost / clock.DT)
  if not (settings.current.rewind or saves.is_game_saved) then
    return
  end
  for field, remedy in pairs(changed_in_modules) do
    log.warn(
      ("%s changes, but is not state, and is not saved or rewound. %s"):format(field, remedy)
    )
  end
  for field, file in pairs(changed) do
    local message = "%s: %s changes, but is not declared, so saves and rewind leave it out. Add it to "
      .. "`state`, or start its name with _ if it is only a cache"
    log.warn(message:format(file, field))
  end
end

return warnings
