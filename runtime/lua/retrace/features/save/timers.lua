-- Pending timers and tweens in a save. They keep their ids, which state may hold.
local callbacks = require("retrace.core.objects.callbacks")
local components = require("retrace.core.objects.components")
local coroutines = require("retrace.core.timers.coroutines")
local json = require("retrace.base.json")
local numbers = require("retrace.base.numbers")
local schema = require("retrace.core.schema")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")
local timers = require("retrace.core.timers")
local tweens = require("retrace.core.timers.tweens")
local types = require("retrace.core.schema.types")
local vec = require("retrace.base.vec")

local saved_timers = {}

---@type retrace.Schedule
local rewound, timeless = timers.state_table.values, timers.timeless_schedule

local MOST_ARGUMENTS = 200

local COUNT = { type = "integer", min = 1, max = 2 ^ 40, optional = true }
local TEXT = { type = "string", optional = true }
local TABLE = { type = "table", optional = true }
local RECORD = schema.new({
  id = { type = "integer", min = -2 ^ 40, max = 2 ^ 40, optional = true },
  owner = { type = "object" },
  behaviour = TEXT,
  ticks_left = COUNT,
  method = TEXT,
  arguments = TABLE,
  period = { type = "number", min = 1, max = 2 ^ 40, optional = true },
  lag = { type = "number", min = -1, max = 1, optional = true },
  target = TABLE,
  component = TEXT,
  from = TABLE,
  to = TABLE,
  ease = TEXT,
  length = COUNT,
})

---@param timer retrace.Timer
---@return table record
local function describe(timer)
  local record = {
    id = timer.id,
    owner = timer.owner.object,
    behaviour = components.definition_of(timer.owner).name,
    ticks_left = math.max(1, timers.ticks_left(timer)),
    method = timer.method,
    arguments = timer.arguments,
    period = timer.period,
    lag = timer.lag,
  }
  local tween = timer.tween
  if not tween then
    return record
  end
  record.target, record.from, record.to = tween.target.value, tween.from, tween.to
  record.ease, record.length = tween.ease, tween.length
  return record
end

---@return retrace.Timer[]
local function all_timers()
  local all = {}
  for _, schedule in ipairs({ rewound, timeless }) do
    for _, timer in pairs(schedule.active) do
      table.insert(all, timer)
    end
  end
  return all
end

---@return table # for the encoder
function saved_timers.capture()
  local records = {}
  for _, timer in ipairs(all_timers()) do
    if timers.is_going(timer) then
      table.insert(records, describe(timer))
    end
  end
  return {
    last_id = rewound.last_id,
    last_timeless_id = timeless.last_id,
    pending = records,
    coroutines = coroutines.describe(),
  }
end

---The object, or its component of this name, if that is still there.
---@param object any
---@param name string?
---@return any
local function living(object, name)
  if not (store.is_object(object) and store.is_alive(object)) then
    return nil
  elseif name then
    return object:get(name)
  end
  return object
end

---@param value any one end of a tween
---@return boolean
local function is_storable(value)
  local size = vec.is(value) and value:length() or tonumber(value) or 0
  return math.abs(size) <= types.LARGEST / 2
end

---Raises if the target can no longer take the values.
---@param record table
---@return retrace.Tween
local function rebuild_tween(record)
  local target = type(record.target) == "table" and record.target
    or living(record.target, record.component)
  local tween = tweens.new(target, record.to, record.ease, assert(record.length))
  local starts = tweens.new(target, record.from, record.ease, record.length).to
  for key, goal in pairs(tween.to) do
    tween.from[key] = starts[key] or tween.from[key]
    assert(is_storable(tween.from[key]) and is_storable(goal))
  end
  return tween
end

---@param raw any
---@return retrace.Timer? timer nil if its behaviour, method or target has gone
local function rebuild(raw)
  local is_sound = type(raw) == "table"
    and schema.check(RECORD, tables.copy(raw, { target = json.null }))
  local record = is_sound and raw or {}
  local owner = record.behaviour and living(record.owner, record.behaviour)
  if not (owner and record.id and record.ticks_left) or components.definition_of(owner).core then
    return nil
  end
  local has_tween, tween = pcall(rebuild_tween, record)
  local method = record.method and callbacks.method(owner, record.method) and record.method
  if not has_tween and (record.to or not method) then
    return nil
  end
  local arguments = record.arguments or {}
  arguments.n = numbers.clamp(tonumber(arguments.n) or 0, 0, MOST_ARGUMENTS)
  return {
    id = record.id,
    owner = owner,
    due = (record.id < 0 and timeless or rewound).now + record.ticks_left,
    method = method,
    arguments = not has_tween and arguments or nil,
    period = record.period,
    lag = record.lag,
    tween = has_tween and tween or nil,
  }
end

---@param value any
---@return boolean
local function is_id(value)
  return type(value) == "number" and value ~= 0 and types.check(RECORD.by_name.id, value) ~= nil
end

---@param saved table
---@return retrace.SavedTask[]
local function sound_tasks(saved)
  local tasks = {}
  for _, task in ipairs(saved) do
    tasks[#tasks + 1] = type(task) == "table" and task.owner and is_id(task.id) and task or nil
  end
  return tasks
end

---The saved timers take the place of those that saved behaviours have just begun in `start`.
---@param saved any what `capture` gave
---@param was_saved table<retrace.Component, any>
function saved_timers.restore(saved, was_saved)
  local newer = {}
  for _, timer in ipairs(all_timers()) do
    if not was_saved[timer.owner] and components.is_attached(timer.owner) then
      table.insert(newer, timer)
    end
    timers.cancel(timer.id)
  end
  saved = type(saved) == "table" and saved or {}
  local has_count = saved.last_id == 0 or (is_id(saved.last_id) and saved.last_id > 0)
  if has_count then
    rewound.last_id = saved.last_id
  end
  local last_timeless = saved.last_timeless_id
  if last_timeless == 0 or (is_id(last_timeless) and last_timeless < 0) then
    timeless.last_id = last_timeless
  end
  for _, record in ipairs(type(saved.pending) == "table" and saved.pending or {}) do
    local timer = rebuild(record)
    if timer and timer.id ~= 0 then
      timers.insert(timer)
      rewound.last_id = math.max(rewound.last_id, has_count and 0 or timer.id)
      timeless.last_id = math.min(timeless.last_id, timer.id)
    end
  end
  for _, timer in ipairs(newer) do
    timer.id = timers.next_id(timer.owner)
    timers.insert(timer)
  end
  if type(saved.coroutines) == "table" then
    coroutines.match_saved(sound_tasks(saved.coroutines), was_saved)
  end
end

return saved_timers
