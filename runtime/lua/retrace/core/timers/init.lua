-- Timers and tweens. They hold a method's name and plain data, never a function, so they run the
-- new code after a reload and are hashed and rewound like any other state.
local Options = require("retrace.core.schema.options")
local Claims = require("retrace.core.timers.claims")
local Queue = require("retrace.core.timers.queue")
local callbacks = require("retrace.core.objects.callbacks")
local clock = require("retrace.core.sim.clock")
local components = require("retrace.core.objects.components")
local native = require("retrace.base.native")
local plain = require("retrace.core.schema.plain")
local raise = require("retrace.base.raise")
local state = require("retrace.core.sim.state")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")
local tweens = require("retrace.core.timers.tweens")
local wording = require("retrace.base.wording")

---@class retrace.Timer: retrace.Waiting
---@field method? string
---@field arguments? {n: integer} a tween has none
---@field period? number in ticks, which need not be whole
---@field lag? number the part of a tick by which `due` is later than the exact time
---@field tween? retrace.Tween

local timers = {}

local TWEEN_OPTIONS = Options.new({ ease = Options.any, done = Options.any })
local NO_ARGUMENTS = { n = 0 }
local EMPTY = { now = 0, last_id = 0, active = {} }

---Whether its owner, and a tween's target, are still there. If not, it is as good as ended.
---@param timer retrace.Timer
---@return boolean
function timers.is_going(timer)
  return components.is_attached(timer.owner) and (not timer.tween or tweens.has_target(timer.tween))
end

---A schedule with its clock left out: what matters is how long each timer has to go.
---@param schedule retrace.Schedule
---@return table
local function time_left(schedule)
  local left = { last_id = schedule.last_id }
  for id, timer in next, schedule.active do
    if timers.is_going(timer) then
      local due = Queue.ticks_left(schedule, timer)
      left[id] = tables.copy(timer, { due = due, owner = timer.owner.object })
      left[id].held_at = nil
    end
  end
  return left
end

---@type retrace.Queue
local rewound

local COUNTERS = { { name = "now" }, { name = "last_id" } }

timers.state_table = state.new("timers", EMPTY, {
  hashed = time_left,
  is_saved = false,
  compared = function()
    rewound:refresh()
    return COUNTERS, rewound.borrowed
  end,
})

rewound = Queue.new(timers.state_table.values, { claims = Claims.new(), is_rewound = true })

---For what goes on through a rewind. Its ids are negative.
local timeless = Queue.new(plain.copy(EMPTY), { claims = Claims.new() })

---For saves, which keep these timers too.
timers.timeless_schedule = timeless.schedule

---They follow their schedules, so keyframes need not keep them.
timers.queues = { rewound, timeless }

---Drops the timers that are no part of the simulation's state, which a new scene resets by itself.
function timers.clear()
  tables.refill(timeless.schedule, plain.copy(EMPTY))
end

function timers.begin_tick()
  rewound.is_yet_to_run, timeless.is_yet_to_run = true, true
end

---Whether the behaviour goes on through a rewind.
---@param owner retrace.Behaviour
---@return boolean
function timers.is_timeless(owner)
  return components.definition_of(owner).during_rewind
    or store.has(owner.object.slot, native.C.OBJECT_IGNORES_REWIND)
end

---A new id, for a timer or a coroutine.
---@param owner retrace.Behaviour
---@return integer
function timers.next_id(owner)
  if timers.is_timeless(owner) then
    timeless.schedule.last_id = timeless.schedule.last_id - 1
    return timeless.schedule.last_id
  end
  local schedule = rewound.schedule
  schedule.last_id = schedule.last_id + 1
  if schedule.active[schedule.last_id] then -- a reload began it, and a rewind took the count back
    return timers.next_id(owner)
  end
  return schedule.last_id
end

---@param id any
---@return retrace.Queue
local function queue_of(id)
  if type(id) == "number" and id < 0 then
    return timeless
  end
  return rewound
end

---@param owner retrace.Behaviour
---@param ticks integer
---@param timer table
---@return integer id
local function add(owner, ticks, timer)
  timer.id, timer.owner = timers.next_id(owner), owner
  local queue = queue_of(timer.id)
  timer.due = queue:due_in(ticks, owner)
  queue:add(timer)
  return timer.id
end

---@param owner retrace.Behaviour
---@param method any
local function require_method(owner, method)
  if type(method) ~= "string" then
    raise(
      "%s; a name runs the new code after a reload",
      wording.expected("a method's name", method)
    )
  elseif not callbacks.method(owner, method) then
    raise(wording.unknown("method", method, components.definition_of(owner).class))
  end
end

---@param owner retrace.Behaviour
---@param seconds number
---@param repeats boolean
---@param method string
---@param ... any
---@return integer id
function timers.start(owner, seconds, repeats, method, ...)
  local ticks = clock.ticks_in(seconds)
  local arguments = { n = select("#", ...), ... }
  require_method(owner, method)
  local problem = plain.problem(arguments)
  if problem then
    raise("a timer's arguments: %s", problem)
  end
  local timer = { method = method, arguments = plain.copy(arguments) }
  if repeats then
    timer.period = math.max(1, seconds * clock.RATE)
    timer.lag = ticks - timer.period
  end
  return add(owner, ticks, timer)
end

---Takes the fields that a new tween is to move away from older ones. One with none left ends.
---@param queue retrace.Queue
---@param newer retrace.Tween
local function give_way(queue, newer)
  queue:refresh()
  for _, timer in ipairs(assert(queue.claims):rivals_of(newer)) do
    queue:remove(timer.id)
    queue:write(timer, "tween", tweens.without(assert(timer.tween), newer))
    if timer.tween then
      queue:add(timer)
    end
  end
end

---@param owner retrace.Behaviour
---@param target any
---@param values table
---@param seconds number
---@param options {ease: string?, done: string?}
---@return integer id
function timers.start_tween(owner, target, values, seconds, options)
  TWEEN_OPTIONS:check("tween", options)
  if options.done ~= nil then
    require_method(owner, options.done)
  end
  local tween = tweens.new(target, values, options.ease, clock.ticks_in(seconds))
  give_way(rewound, tween)
  give_way(timeless, tween)
  return add(owner, tween.length, { method = options.done, tween = tween })
end

---@param id any
---@return boolean
function timers.is_pending(id)
  return id ~= nil and queue_of(id).schedule.active[id] ~= nil
end

---The last id given to anything that a rewind undoes.
---@return integer
function timers.last_id()
  return rewound.schedule.last_id
end

---@param id integer
function timers.cancel(id)
  queue_of(id):remove(id)
end

---Stops the timers and tweens of these behaviours.
---@param owners table<retrace.Behaviour, true>
function timers.cancel_all_of(owners)
  rewound:remove_all_of(owners)
  timeless:remove_all_of(owners)
end

---How long a timer has to go, counting only ticks in which its behaviour runs.
---@param timer retrace.Timer
---@return integer
function timers.ticks_left(timer)
  return Queue.ticks_left(queue_of(timer.id).schedule, timer)
end

---Puts in a timer that was made elsewhere, as from a save, with its id and `due` set.
---@param timer retrace.Timer
function timers.insert(timer)
  queue_of(timer.id):add(timer)
end

---Each firing is in the first tick that is not before its exact time, so none carries an error on.
---@param timer retrace.Timer
local function repeat_later(timer)
  local exact = timer.period - (timer.lag or 0)
  local ticks = clock.ticks_in(exact / clock.RATE)
  local queue = queue_of(timer.id)
  queue:write(timer, "lag", ticks - exact)
  queue:postpone(timer, timer.due + ticks)
end

---@param timer retrace.Timer
local function fire(timer)
  local remaining, tween = timers.ticks_left(timer), timer.tween
  if tween and remaining < tween.length then
    local is_going = tweens.has_target(tween)
      and callbacks.run(timer.owner, "tween", tweens.apply, tween, remaining)
    if not is_going then
      return timers.cancel(timer.id)
    end
  end
  if remaining > 0 then
    return
  end
  if timer.period then
    repeat_later(timer)
  else
    timers.cancel(timer.id)
  end
  if timer.method then
    local arguments = plain.copy(timer.arguments or NO_ARGUMENTS)
    callbacks.call(timer.owner, timer.method, unpack(arguments, 1, arguments.n))
  end
end

function timers.run()
  local due = timeless:advance()
  if not clock.is_rewinding then
    due = Queue.merge(due, rewound:advance())
  end
  rewound.is_yet_to_run = false
  for _, timer in ipairs(due) do
    if timers.is_pending(timer.id) and components.is_attached(timer.owner) then
      fire(timer)
    end
  end
end

return timers
