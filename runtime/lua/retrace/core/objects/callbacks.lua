-- Calls one behaviour, or those of one object. core/objects/dispatch.lua calls all instances of a behaviour.
local faults = require("retrace.base.faults")
local guard = require("retrace.base.guard")
local store = require("retrace.core.store")

local callbacks = {}

---The methods that every behaviour inherits, which are not its own to be sent or timed.
---@type table<function, true>
callbacks.built_in = {}

local is_muted = false

---Does work in which the world is not whole, and so calls no behaviour.
---@param work function
function callbacks.muted(work)
  local was_muted = is_muted
  is_muted = true
  local ok, problem = xpcall(work, debug.traceback)
  is_muted = was_muted
  if not ok then
    error(problem, 0)
  end
end

---@param fault retrace.Fault
---@param instance retrace.Behaviour
---@param what string the callback's name
function callbacks.report(fault, instance, what)
  local name = getmetatable(instance).definition.name
  fault.context = fault.context or ("%s:%s of %s"):format(name, what, store.label(instance.object))
  faults.report(fault)
end

---The instance's method of this name. A field of the same name does not hide it.
---@param instance retrace.Component
---@param name string
---@return function?
function callbacks.method(instance, name)
  local class = getmetatable(instance).definition.class
  local method = class and class[name]
  if type(method) == "function" and not callbacks.built_in[method] then
    return method
  end
  return nil
end

---Runs a function on an instance's behalf. An error becomes a fault.
---@param instance retrace.Behaviour
---@param what string how a fault refers to it
---@param called function
---@param ... any
---@return boolean ok
---@return any result its first
function callbacks.run(instance, what, called, ...)
  if is_muted then
    return true
  elseif faults.stuck[called] then
    return false
  end
  local ok, result = guard.try(instance.object.slot, called, ...)
  if not ok then
    callbacks.report(result, instance, what)
    return false
  end
  return true, result
end

---Calls the method if the instance has it. An error becomes a fault.
---@param instance retrace.Component
---@param name string
---@param ... any
---@return boolean ok false if it failed
---@return any result its first
function callbacks.call(instance, name, ...)
  local method = callbacks.method(instance, name)
  if not method then
    return true
  end
  return callbacks.run(instance --[[@as retrace.Behaviour]], name, method, instance, ...)
end

---A fresh list of the enabled behaviours of a living object that have this method.
---@param object retrace.Object
---@param name string
---@return retrace.Behaviour[]
function callbacks.listeners(object, name)
  local found = {}
  if not store.is_alive(object) then
    return found
  end
  for _, instance in ipairs(store.components[object.slot]) do
    if callbacks.method(instance, name) and instance.enabled then
      found[#found + 1] = instance
    end
  end
  return found
end

---Calls the method on each enabled behaviour that has it, for as long as the object lives.
---@param object retrace.Object
---@param name string
---@param ... any
function callbacks.notify(object, name, ...)
  if not store.is_alive(object) then
    return
  end
  local instances = store.components[object.slot]
  for index = 1, #instances do
    local instance = instances[index]
    if callbacks.method(instance, name) and instance.enabled and store.is_alive(object) then
      callbacks.call(instance, name, ...)
    end
  end
end

---The same for disabled behaviours too, and for an object that was destroyed in this tick.
---@param object retrace.Object
---@param name string
---@param ... any
function callbacks.notify_all(object, name, ...)
  local instances = store.components[object.slot]
  for index = 1, #instances do
    callbacks.call(instances[index], name, ...)
  end
end

---Where a spec has called into the runtime, raises any fault that scripts have had since.
function callbacks.surface_faults()
  if not faults.are_printed and not guard.is_in_script() then
    faults.raise()
  end
end

return callbacks
