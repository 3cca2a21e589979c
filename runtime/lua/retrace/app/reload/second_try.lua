-- After a fix, runs again what an error cut short: each `start` that failed, and dead coroutines.
-- What a failed `start` had made is taken away first, since it is about to make it again.
local components = require("retrace.core.objects.components")
local coroutines = require("retrace.core.timers.coroutines")
local fields = require("retrace.core.objects.fields")
local lifecycle = require("retrace.core.objects.lifecycle")
local origins = require("retrace.core.objects.origins")
local store = require("retrace.core.store")
local timers = require("retrace.core.timers")

local second_try = {}

---The origins' tallies of what a behaviour's `start` has spawned.
---@param instance retrace.Behaviour
---@return retrace.Tally[]
local function tallies_of(instance)
  local prefix, found = "+" .. components.definition_of(instance).name .. ":", {}
  for label, tally in pairs(origins.tallies(instance.object.slot) or {}) do
    if label:sub(1, #prefix) == prefix then
      table.insert(found, tally)
    end
  end
  return found
end

---@param object retrace.Object
---@param stems table<string, true>
---@return boolean
local function descends_from(object, stems)
  local key = origins.key(object)
  for after_stem in key:gmatch("()#") do
    if stems[key:sub(1, after_stem - 1)] then
      return true
    end
  end
  return false
end

---The living objects that these spawned, as keys.
---@param failures retrace.FailedStart[]
---@return table<retrace.Object, true>
local function spawned_by(failures)
  local numbers, stems, spawned = {}, {}, {}
  for _, failure in ipairs(failures) do
    for number = failure.first_spawn, failure.last_spawn do
      numbers[number] = true
    end
    for _, tally in ipairs(failure.was_loading and tallies_of(failure.instance) or {}) do
      stems[tally.stem] = true
    end
  end
  for _, object in ipairs(store.all()) do
    spawned[object] = numbers[object.spawn_number] or descends_from(object, stems) or nil
  end
  return spawned
end

---An older object that was put inside one of these must not go with it.
---@param spawned table<retrace.Object, true>
local function rescue_children(spawned)
  for object in pairs(spawned) do
    local home = object
    while home and spawned[home] do
      home = fields.get.parent(home.slot)
    end
    for _, child in ipairs(fields.get.children(object.slot)) do
      if not spawned[child] then
        fields.set.parent(child.slot, home)
      end
    end
  end
end

---@param failure retrace.FailedStart
local function remove_added_components(failure)
  for _, component in ipairs(failure.after) do
    local was_there = failure.before[components.definition_of(component).name] == component
    if not was_there and components.is_attached(component) then
      components.detach(component)
    end
  end
end

---Has the second try's objects get the origins that they would have in a new run, for saves.
---@param failures retrace.FailedStart[]
local function count_again(failures)
  local by_stem = {}
  for _, failure in ipairs(failures) do
    for _, tally in ipairs(tallies_of(failure.instance)) do
      by_stem[tally.stem], tally.count = tally, 0
    end
  end
  for _, object in ipairs(store.all()) do
    local stem, count = origins.split(origins.key(object))
    if by_stem[stem] then
      by_stem[stem].count = math.max(by_stem[stem].count, count)
    end
  end
end

---@param failures retrace.FailedStart[]
local function undo(failures)
  lifecycle.finish_destruction()
  local spawned, owners = spawned_by(failures), {}
  rescue_children(spawned)
  for object in pairs(spawned) do
    lifecycle.destroy(object)
  end
  lifecycle.finish_destruction("removed")
  count_again(failures)
  for _, failure in ipairs(failures) do
    remove_added_components(failure)
    owners[failure.instance] = true
  end
  timers.cancel_all_of(owners)
  coroutines.cancel_all_of(owners)
end

---Call it between ticks.
function second_try.run()
  local failures = {}
  for _, failure in ipairs(components.unstarted) do
    if components.is_attached(failure.instance) then
      table.insert(failures, failure)
    end
  end
  components.unstarted = {}
  if failures[1] then
    undo(failures)
  end
  -- Before the starts, so that a coroutine which dies in one of them waits for the next fix.
  coroutines.restart_failed()
  for _, failure in ipairs(failures) do
    components.start(failure.instance)
  end
end

return second_try
