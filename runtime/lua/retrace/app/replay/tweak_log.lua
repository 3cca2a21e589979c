-- The tweaks that were made while the scene played, so that a seek shows the past as it was played.
-- A retrace forgets them, since it has every tweak from the start.
local authoring = require("retrace.scene.authoring")
local clock = require("retrace.core.sim.clock")
local components = require("retrace.core.objects.components")
local fields = require("retrace.core.objects.fields")
local plain = require("retrace.core.schema.plain")
local store = require("retrace.core.store")

---@class retrace.LoggedTweak
---@field tick integer the one that it came before
---@field number integer its object's spawn number
---@field component? string
---@field field retrace.Field
---@field value any what the object then had
---@field entry retrace.Entry
---@field before? retrace.Layer the entry's tweaks until then

local tweak_log = {}

---@type retrace.LoggedTweak[] in order of tick
local log = {}

---@type retrace.Layer?
local layer_before

---@param tweak retrace.Tweak one that is about to be made
function tweak_log.expect(tweak)
  layer_before = tweak.entry.tweaks
end

---@param object retrace.Object
---@param name string?
---@param key string
---@return any
local function live_value(object, name, key)
  if not name then
    return fields.get[key](object.slot)
  end
  local component = store.components[object.slot][name]
  return component and rawget(components.values(component), key)
end

---@param tweak retrace.Tweak one that has been made
function tweak_log.add(tweak)
  local object, tick = tweak.object, clock.tick + 1
  if not store.is_alive(object) then
    return
  end
  local added = { tick = tick, number = object.spawn_number, component = tweak.component }
  added.field, added.value = tweak.field, live_value(object, tweak.component, tweak.field.name)
  added.entry, added.before = tweak.entry, layer_before

  -- It replaces those of the same value that lie ahead, as after a seek back, and a drag's last step.
  local at = #log
  while at > 0 and log[at].tick >= tick do
    if log[at].entry == added.entry and log[at].field == added.field then
      added.before = table.remove(log, at).before
    end
    at = at - 1
  end
  while log[at + 1] and log[at + 1].tick == tick do
    at = at + 1
  end
  table.insert(log, at + 1, added)
end

---@param number integer
---@return retrace.Object?
local function object_numbered(number)
  for _, object in ipairs(store.all()) do
    if object.spawn_number == number then
      return object
    end
  end
  return nil
end

---@param logged retrace.LoggedTweak
local function apply(logged)
  local object, value = object_numbered(logged.number), logged.value
  if store.is_object(value) then
    value = object_numbered(value.spawn_number)
  end
  local component = object and logged.component and store.components[object.slot][logged.component]
  authoring.permanently(function()
    if component then
      authoring.set_property(component, logged.field, value)
    elseif object and not logged.component then
      authoring.set_field(object, logged.field, value)
    end
  end)
end

---Makes the tweaks that came before the next tick, when that was first played.
function tweak_log.feed()
  for _, logged in ipairs(log) do
    if logged.tick == clock.tick + 1 then
      apply(logged)
    end
  end
end

---Play is going on from the past: the tweaks that lay ahead are made now, so that none is lost.
function tweak_log.bring_forward()
  for _, logged in ipairs(log) do
    if logged.tick > clock.tick then
      logged.tick = clock.tick + 1
      local object = object_numbered(logged.number)
      local now = object and live_value(object, logged.component, logged.field.name)
      if not plain.equal(now, logged.value) then
        apply(logged)
      end
    end
  end
end

---Does something with each entry's tweaks as they were when the scene began.
---@param work function
---@param ... any
---@return any result
function tweak_log.as_at_start(work, ...)
  local now = {}
  for at = #log, 1, -1 do
    local entry = log[at].entry
    now[entry] = now[entry] or { entry.tweaks }
    entry.tweaks = log[at].before
  end
  local ok, result = xpcall(work, debug.traceback, ...)
  for entry, kept in pairs(now) do
    entry.tweaks = kept[1]
  end
  if not ok then
    error(result, 0)
  end
  return result
end

function tweak_log.clear()
  log = {}
end

return tweak_log
