-- Timers and tweens. They hold a method's name and plain data, never a function, so they run the
-- new code after a reload and are hashed and rewound like any other state.
local Options = require("retrace.core.schema.options")
local callbacks = require("retrace.core.objects.callbacks")
local clock = require("retrace.core.sim.clock")
local components = require("retrace.core.objects.components")
local dispatch = require("retrace.core.objects.dispatch")
local native = require("retrace.base.native")
local plain = require("retrace.core.schema.plain")
local raise = require("retrace.base.raise")
local state = require("retrace.core.sim.state")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")
local tweens = require("retrace.core.timers.tweens")
local wording = require("retrace.base.wording")

---@class retrace.Timer
---@field id integer
---@field owner retrace.Behaviour
---@field due integer on its schedule's clock
---@field method? string
---@field arguments {n: integer}
---@field period? integer
---@field tween? retrace.Tween

---@class retrace.Schedule
---@field now integer counts the ticks in which its timers have run
---@field last_id integer
---@field active table<integer, retrace.Timer>

local timers = {}

local TWEEN_OPTIONS = Options.new({ ease = Options.any, done = Options.any })
local EMPTY = { now = 0, last_id = 0, active = {} }

---A schedule with its clock left out: what matters is how long each timer has to go.
---@param schedule retrace.Schedule
---@return table
local function time_left(schedule)
  local left = { last_id = schedule.last_id }
  for id, timer in next, schedule.active do
    left[id] = tables.copy(timer, { due = timer.due - schedule.now, owner = timer.owner.object })
  end
  return left
end

timers.state_table = state.new("timers", EMPTY, { hashed = time_left, is_saved = false })

---@type retrace.Schedule
local rewound = timers.state_table.values

---For what goes on through a rewind. Its ids are negative.
---@type retrace.Schedule
local timeless = plain.copy(EMPTY)

---The tick in which timers last ran.
local last_run = 0

---Drops the timers that are no part of the simulation's state, which a new scene resets by itself.
function timers.clear()
  timeless = plain.copy(EMPTY)
end

---Timers that are begun as a scene starts count from the next tick.
function timers.begin_scene()
  last_run = clock.tick
end

---Whether the behaviour goes on through a rewind.
---@param owner retrace.Behaviour
---@return boolean
function timers.is_timeless(owner)
  return components.definition_of(owner).during_rewind
    or store.has(owner.object.slot, native.C.OBJECT_IGNORES_REWIND)
end

---Whether the behaviour's timers and coroutines go forwards in this tick.
---@param owner retrace.Behaviour
---@return boolean
function timers.runs(owner)
  local required = dispatch.required_flags(components.definition_of(owner))
  return owner.enabled and store.has(owner.object.slot, required)
end

---A new id, for a timer or a coroutine.
---@param owner retrace.Behaviour
---@return integer
function timers.next_id(owner)
  if timers.is_timeless(owner) then
    timeless.last_id = timeless.last_id - 1
    return timeless.last_id
  end
  rewound.last_id = rewound.last_id + 1
  return rewound.last_id
end

---@param id any
---@return retrace.Schedule
local function schedule_of(id)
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
  local schedule = schedule_of(timer.id)
  -- One begun in `ui` or a click must not count the tick that it began in.
  if last_run ~= clock.tick and timers.runs(owner) then
    ticks = ticks + 1
  end
  timer.due = schedule.now + ticks
  schedule.active[timer.id] = timer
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
  local period = repeats and ticks or nil
  return add(owner, ticks, { method = method, arguments = plain.copy(arguments), period = period })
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
  return add(owner, tween.length, { method = options.done, arguments = { n = 0 }, tween = tween })
end

---@param id any
---@return boolean
function timers.is_pending(id)
  return id ~= nil and schedule_of(id).active[id] ~= nil
end

---The last id given to anything that a rewind undoes.
---@return integer
function timers.last_id()
  return rewound.last_id
end

---@param id integer
function timers.cancel(id)
  schedule_of(id).active[id] = nil
end

---The order in which things that are due together run: as their owners update, then oldest first.
---@param a {owner: retrace.Behaviour, id: integer}
---@param b {owner: retrace.Behaviour, id: integer}
---@return boolean
function timers.runs_before(a, b)
  local first, second = components.definition_of(a.owner), components.definition_of(b.owner)
  if first ~= second then
    return dispatch.runs_before(first, second)
  elseif a.owner ~= b.owner then
    return a.owner.object.spawn_number < b.owner.object.spawn_number
  end
  return math.abs(a.id) < math.abs(b.id)
end

---@param schedule retrace.Schedule
---@param ready retrace.Timer[] gains those with something to do in this tick
local function advance(schedule, ready)
  schedule.now = schedule.now + 1
  for id, timer in next, schedule.active do
    if not components.is_attached(timer.owner) then
      schedule.active[id] = nil
    elseif not timers.runs(timer.owner) then
      timer.due = timer.due + 1
    elseif timer.tween or timer.due <= schedule.now then
      ready[#ready + 1] = timer
    end
  end
end

---@param timer retrace.Timer
local function fire(timer)
  local schedule = schedule_of(timer.id)
  local remaining, tween = timer.due - schedule.now, timer.tween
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
    timer.due = timer.due + timer.period
  else
    timers.cancel(timer.id)
  end
  if timer.method then
    local arguments = plain.copy(timer.arguments)
    callbacks.call(timer.owner, timer.method, unpack(arguments, 1, arguments.n))
  end
end

-- It is replaced only after a tick that has used it, so a quiet tick makes no garbage.
local ready = {}

function timers.run()
  last_run = clock.tick
  advance(timeless, ready)
  if not clock.is_rewinding then
    advance(rewound, ready)
  end
  if ready[1] then
    local due = ready
    ready = {}
    table.sort(due, timers.runs_before)
    for _, timer in ipairs(due) do
      if timers.is_pending(timer.id) and components.is_attached(timer.owner) then
        fire(timer)
      end
    end
  end
end

return timers
