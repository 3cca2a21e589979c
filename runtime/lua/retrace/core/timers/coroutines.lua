-- Coroutines that wait in game time and end with their object.
local Queue = require("retrace.core.timers.queue")
local callbacks = require("retrace.core.objects.callbacks")
local clock = require("retrace.core.sim.clock")
local components = require("retrace.core.objects.components")
local log = require("retrace.base.log")
local raise = require("retrace.base.raise")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")
local timers = require("retrace.core.timers")
local wording = require("retrace.base.wording")

---@class retrace.Task: retrace.Waiting
---@field thread thread
---@field body function
---@field arguments {n: integer}
---@field wait integer the ticks that it has just asked to wait

local coroutines = {}

local queue = Queue.new({ now = 0, last_id = 0, active = {} })

---@type retrace.Task? the innermost that is running
local current

---Those that have died of an error since the last good save, with the names of their methods.
---@type {task: retrace.Task, method: string?}[]
local failed = {}

---Ends every coroutine.
function coroutines.clear()
  tables.refill(queue.schedule, { now = 0, last_id = 0, active = {} })
  failed = {}
end

function coroutines.begin_tick()
  queue.is_yet_to_run = true
end

---@param task retrace.Task
---@param ... any
local function step(task, ...)
  local ok, thrown = coroutine.resume(task.thread, ...)
  if not ok then
    error(thrown, 0)
  end
end

---@param task retrace.Task
---@return string? name nil unless its body is one of its behaviour's methods
local function method_name(task)
  for name, method in pairs(components.definition_of(task.owner).class) do
    if rawequal(method, task.body) then
      return name
    end
  end
  return nil
end

---@param task retrace.Task
---@param ... any
local function resume(task, ...)
  local outer = current
  current, task.wait = task, 1
  local ok = callbacks.run(task.owner, "run", step, task, ...)
  current = outer
  if coroutine.status(task.thread) ~= "dead" then
    queue:postpone(task, queue:due_in(task.wait, task.owner))
    return
  end
  queue:remove(task.id)
  if not ok then
    table.insert(failed, { task = task, method = method_name(task) })
  end
end

---@param id integer
---@param owner retrace.Behaviour
---@param body function
---@param arguments {n: integer}
local function begin(id, owner, body, arguments)
  local task = { id = id, owner = owner, due = math.huge, body = body, arguments = arguments }
  task.thread, task.wait = coroutine.create(body), 1
  queue:add(task)
  resume(task, owner, unpack(arguments, 1, arguments.n))
end

---Runs the function at once, up to its first wait.
---@param owner retrace.Behaviour
---@param body function
---@param ... any
---@return integer id
function coroutines.start(owner, body, ...)
  if type(body) ~= "function" then
    raise("run: %s", wording.expected("a function", body))
  end
  local id = timers.next_id(owner)
  begin(id, owner, body, { n = select("#", ...), ... })
  return id
end

---@param task retrace.Task
---@param told table<string, true> the places that have been named
local function name_as_dead(task, told)
  local info = debug.getinfo(task.body, "S")
  local place = ("%s:%d"):format(info.source:match("^@(.*)") or info.short_src, info.linedefined)
  if not told[place] then
    told[place] = true
    local message = "%s: this coroutine of %s died of its error, and is not running. Restart the "
      .. "scene, or give self:run a method, which a fix starts again"
    log.note("warning: " .. message:format(place, store.label(task.owner.object)))
  end
end

---After a fix, starts again each coroutine that died in a method. A closure has no new version.
function coroutines.restart_failed()
  local dead, told = failed, {}
  failed = {}
  for _, each in ipairs(dead) do
    local task = each.task
    if components.is_attached(task.owner) then
      local body = each.method and callbacks.method(task.owner, each.method)
      if body then
        begin(task.id, task.owner, body, task.arguments)
      else
        name_as_dead(task, told)
      end
    end
  end
end

---@param name string
---@return retrace.Task
local function running_task(name)
  local task = current
  if not task or task.thread ~= coroutine.running() then
    return raise("rt.%s only works inside a function given to self:run", name)
  end
  return task
end

---Waits, inside a function given to `self:run`.
---@param seconds? number one tick by default
function coroutines.wait(seconds)
  running_task("wait").wait = clock.ticks_in(seconds or 0)
  coroutine.yield()
end

---Waits until the function returns true. It is asked at once, and then every tick.
---@param condition fun(): any
function coroutines.wait_until(condition)
  running_task("wait_until")
  if type(condition) ~= "function" then
    raise("wait_until: %s", wording.expected("a function", condition))
  end
  while not condition() do
    coroutine.yield()
  end
end

---@param id any
---@return boolean
function coroutines.is_pending(id)
  return id ~= nil and queue.schedule.active[id] ~= nil
end

---How many are waiting.
---@return integer
function coroutines.count()
  return queue:count()
end

---@return thread? # the one that has waited longest
function coroutines.oldest()
  local oldest
  for id, task in next, queue.schedule.active do
    oldest = (not oldest or math.abs(id) < math.abs(oldest.id)) and task or oldest
  end
  return oldest and oldest.thread
end

---@param id integer
function coroutines.cancel(id)
  queue:remove(id)
end

---Ends the coroutines of these behaviours, and forgets any that died.
---@param owners table<retrace.Behaviour, true>
function coroutines.cancel_all_of(owners)
  queue:remove_all_of(owners)
  for at = #failed, 1, -1 do
    if owners[failed[at].task.owner] then
      table.remove(failed, at)
    end
  end
end

---Ends the coroutines with an id above this one: those that began in ticks that were undone.
---@param id integer
function coroutines.cancel_after(id)
  for each in next, queue.schedule.active do
    if each > id then
      queue:remove(each)
    end
  end
end

function coroutines.run()
  for _, task in ipairs(queue:advance()) do
    if coroutines.is_pending(task.id) and components.is_attached(task.owner) then
      resume(task)
    end
  end
end

---A coroutine that has yet to end, as a save lists it.
---@alias retrace.SavedTask {id: integer, owner: retrace.Behaviour, method: string?}

---@return retrace.SavedTask[] # oldest first
function coroutines.describe()
  local list = {}
  for id, task in pairs(queue.schedule.active) do
    if components.is_attached(task.owner) then
      table.insert(list, { id = id, owner = task.owner, method = method_name(task) })
    end
  end
  return list
end

---For a save that is loading. A coroutine that `start` has begun again takes the id of the one that
---was running. If none was, it had ended, and ends now.
---@param saved retrace.SavedTask[]
---@param was_saved table<retrace.Component, any> the behaviours that the save has
function coroutines.match_saved(saved, was_saved)
  local begun, by_owner = tables.copy(queue.schedule.active), {}
  for _, each in ipairs(saved) do
    by_owner[each.owner] = by_owner[each.owner] or {}
    table.insert(by_owner[each.owner], each)
  end
  for id in pairs(begun) do
    queue:remove(id)
  end
  for _, task in pairs(begun) do
    task.id = not was_saved[task.owner] and timers.next_id(task.owner) or nil
    for at, each in ipairs(by_owner[task.owner] or {}) do
      if each.method == method_name(task) then
        task.id = table.remove(by_owner[task.owner], at).id
        break
      end
    end
    if task.id then
      queue:add(task)
    end
  end
end

return coroutines
