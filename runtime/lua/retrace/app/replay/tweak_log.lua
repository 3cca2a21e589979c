-- The tweaks that were made while the scene played, so that a seek shows the past as it was played.
-- A retrace forgets them, since it has every tweak from the start.
local authoring = require("retrace.scene.authoring")
local clock = require("retrace.core.sim.clock")
local components = require("retrace.core.objects.components")
local document = require("retrace.scene.document")
local fields = require("retrace.core.objects.fields")
local json = require("retrace.base.json")
local plain = require("retrace.core.schema.plain")
local registry = require("retrace.core.objects.registry")
local schema = require("retrace.core.schema")
local store = require("retrace.core.store")
local tweaks = require("retrace.scene.tweaks")
local unsaved = require("retrace.scene.unsaved")

---@class retrace.LoggedTweak
---@field tick integer the one that it came before
---@field number? integer its object's spawn number, if the tweak reached one
---@field component? string
---@field field retrace.Field
---@field value any what the object then had
---@field checked any what the entry's tweaks then had
---@field entry retrace.Entry
---@field given? table<string, table> the components that scripts had given the object
---@field before? retrace.Layer the entry's tweaks until then
---@field was any the value that was authored until then, wherever it came from
---@field becomes any the one that was authored from then on
---@field is_overruled? boolean a file has given it another value since

local tweak_log = {}

---@type retrace.LoggedTweak[] in order of tick
local log = {}

---@type retrace.Layer?
local layer_before

---@type any
local authored_before

---While the past is played: how many of the log's tweaks their entries have been given again.
---@type integer?
local written_count

---@param target retrace.Tweak|retrace.LoggedTweak
---@param given table<string, table>?
---@return any
local function authored(target, given)
  local values = document.values_with(target.entry, given)
  return schema.pick(target.field, unsaved.part(values, target.component))
end

---@param entry retrace.Entry
---@return table<string, table>?
local function given_now(entry)
  local object = document.living(entry)
  return object and store.given[object.slot] or nil
end

---@param tweak retrace.Tweak one that is about to be made
function tweak_log.expect(tweak)
  layer_before, authored_before = tweak.entry.tweaks, authored(tweak, given_now(tweak.entry))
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
  if object and not store.is_alive(object) then
    return
  end
  local added = { tick = tick, component = tweak.component, field = tweak.field }
  if object then
    added.number = object.spawn_number
    added.value = live_value(object, tweak.component, tweak.field.name)
  end
  added.entry, added.before, added.was = tweak.entry, layer_before, authored_before
  added.checked, added.given = tweak.value, given_now(tweak.entry)
  added.becomes = authored(tweak, added.given)

  -- It replaces those of the same value that lie ahead, as after a seek back, and a drag's last step.
  local at = #log
  while at > 0 and log[at].tick >= tick do
    if log[at].entry == added.entry and log[at].field == added.field then
      local replaced = table.remove(log, at)
      added.before, added.was = replaced.before, replaced.was
      added.given = added.given or replaced.given
    end
    at = at - 1
  end
  while log[at + 1] and log[at + 1].tick == tick do
    at = at + 1
  end
  table.insert(log, at + 1, added)
end

---@param number integer?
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
  if logged.is_overruled then
    return
  end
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

---Gives entries the tweaks that they had by the next tick, for what is spawned or added in it.
local function write_past_tweaks()
  local logged = log[written_count + 1]
  while logged and logged.tick <= clock.tick + 1 do
    if not logged.is_overruled then
      tweaks.write(logged.entry, logged.component, logged.field.name, logged.checked)
    end
    written_count = written_count + 1
    logged = log[written_count + 1]
  end
end

---Makes the tweaks that came before the next tick, when that was first played.
function tweak_log.feed()
  if written_count then
    write_past_tweaks()
  end
  for _, logged in ipairs(log) do
    if logged.tick == clock.tick + 1 then
      apply(logged)
    end
  end
end

---Play is going on from the past: the tweaks that lay ahead are made now, so that none is lost.
---One whose object or component is yet to come waits for it in its entry.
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

---A tweak that has been saved is in the files from the start, so the old value is laid over them.
---@param logged retrace.LoggedTweak
local function hide_saved(logged)
  local entry, name = logged.entry, logged.component
  local is_gone = name and not document.values_with(entry, logged.given).components[name]
  if not (is_gone or plain.equal(authored(logged, logged.given), logged.was)) then
    tweaks.write(entry, name, logged.field.name, logged.was == nil and json.null or logged.was)
  end
end

---Only the first tweak of each value knows what the scene began with.
local function hide_all_saved()
  local seen = {} -- by entry and field
  for _, logged in ipairs(log) do
    local by_field = seen[logged.entry] or {}
    if not (logged.is_overruled or by_field[logged.field]) then
      seen[logged.entry], by_field[logged.field] = by_field, true
      hide_saved(logged)
    end
  end
end

---Gives a tweak its field as that is declared now.
---@param logged retrace.LoggedTweak
---@return boolean is_still_declared
local function follow_field(logged)
  if not logged.component then
    return true
  end
  local definition = registry.definitions[logged.component]
  local field = definition and definition.schema.by_name[logged.field.name]
  if not field or field.type ~= logged.field.type then
    return false
  end
  logged.field = field
  return true
end

---After a reload: a value that was tweaked, saved and then edited in its file is the file's, and a
---seek must not bring the tweak back.
function tweak_log.follow_files()
  local verdicts = {} -- by entry and field, from the last tweak of each
  for at = #log, 1, -1 do
    local logged = log[at]
    local is_declared = follow_field(logged)
    local by_field = verdicts[logged.entry] or {}
    if by_field[logged.field] == nil then
      local is_same = is_declared and plain.equal(authored(logged, logged.given), logged.becomes)
      by_field[logged.field] = not is_same
    end
    verdicts[logged.entry] = by_field
    logged.is_overruled = logged.is_overruled or by_field[logged.field]
  end
end

---Does something with each entry's tweaks as they were when the scene began. Ticks that it plays
---find them as they were then.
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
  hide_all_saved()
  written_count = 0
  local ok, result = xpcall(work, debug.traceback, ...)
  written_count = nil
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
