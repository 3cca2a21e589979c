-- Coroutines that wait in game time and end with their object.
local callbacks = require("retrace.core.objects.callbacks")
local clock = require("retrace.core.sim.clock")
local components = require("retrace.core.objects.components")
local guard = require("retrace.base.guard")
local raise = require("retrace.base.raise")
local timers = require("retrace.core.timers")
local wording = require("retrace.base.wording")

---@class retrace.Task
---@field id integer
---@field owner retrace.Behaviour
---@field thread thread
---@field remaining integer ticks still to wait
---@field resumed_in integer the tick in which it last ran

local coroutines = {}

---@type table<integer, retrace.Task>
local tasks = {}

---@type table<thread, retrace.Task>
local task_of = setmetatable({}, { __mode = "kv" })

---Ends every coroutine.
function coroutines.clear()
  tasks = {}
end

---@param task retrace.Task
---@param ... any
local function step(task, ...)
  local ok, thrown = coroutine.resume(task.thread, ...)
  if not ok then
    error(guard.capture(thrown, task.thread), 0)
  end
end

---@param task retrace.Task
---@param ... any
local function resume(task, ...)
  task.remaining, task.resumed_in = 1, clock.tick
  callbacks.run(task.owner, "run", step, task, ...)
  if coroutine.status(task.thread) == "dead" then
    tasks[task.id] = nil
  end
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
  local task = { id = timers.next_id(owner), owner = owner, thread = coroutine.create(body) }
  tasks[task.id], task_of[task.thread] = task, task
  resume(task, owner, ...)
  return task.id
end

---@param name string
---@return retrace.Task
local function running_task(name)
  local task = task_of[coroutine.running()]
  if not task then
    raise("rt.%s only works inside a function given to self:run", name)
  end
  return task
end

---Waits, inside a function given to `self:run`.
---@param seconds? number one tick by default
function coroutines.wait(seconds)
  running_task("wait").remaining = clock.ticks_in(seconds or 0)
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
  return id ~= nil and tasks[id] ~= nil
end

---@param id integer
function coroutines.cancel(id)
  tasks[id] = nil
end

---Ends the coroutines with an id above this one: those that began in ticks that were undone.
---@param id integer
function coroutines.cancel_after(id)
  for each in next, tasks do
    if each > id then
      tasks[each] = nil
    end
  end
end

function coroutines.run()
  if not next(tasks) then
    return
  end
  local due = {}
  for id, task in next, tasks do
    if not components.is_attached(task.owner) then
      tasks[id] = nil
    elseif task.resumed_in ~= clock.tick and timers.runs(task.owner) then
      task.remaining = task.remaining - 1
      if task.remaining <= 0 then
        due[#due + 1] = task
      end
    end
  end
  table.sort(due, timers.runs_before)
  for _, task in ipairs(due) do
    if tasks[task.id] and components.is_attached(task.owner) then
      resume(task)
    end
  end
end

---Whether a coroutine that has yet to end has an id above this one.
---@param id integer
---@return boolean
function coroutines.any_after(id)
  for each in next, tasks do
    if each > id then
      return true
    end
  end
  return false
end

---The behaviours whose coroutines have yet to end, oldest first.
---@return retrace.Behaviour[]
function coroutines.owners()
  local owners = {}
  for _, task in pairs(tasks) do
    owners[#owners + 1] = components.is_attached(task.owner) and task.owner or nil
  end
  return owners
end

return coroutines
