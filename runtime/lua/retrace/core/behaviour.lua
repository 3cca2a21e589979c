-- `rt.behaviour`, and the methods that every behaviour has.
local Options = require("retrace.core.schema.options")
local callbacks = require("retrace.core.objects.callbacks")
local coroutines = require("retrace.core.timers.coroutines")
local modules = require("retrace.project.modules")
local phase = require("retrace.core.sim.phase")
local raise = require("retrace.base.raise")
local registry = require("retrace.core.objects.registry")
local schema = require("retrace.core.schema")
local store = require("retrace.core.store")
local timers = require("retrace.core.timers")

---What `self` is in a behaviour's methods: a plain table with its properties and state.
---@class retrace.Behaviour: retrace.Component
local Behaviour = {}

---@class retrace.BehaviourOptions
---@field properties? table<string, any> what a designer tunes
---@field state? table<string, any> what play changes
---@field order? number behaviours with a lower one update first; 0 by default
---@field during_recall? boolean whether `update` goes on while the object is being recalled
---@field during_rewind? boolean whether it runs, and is not rewound, while the world rewinds
---@field doc? string what it does, for `retrace list` and the inspector

---@param self any
---@param method string
local function require_instance(self, method)
  if type(self) ~= "table" or not store.is_object(rawget(self, "object")) then
    raise("call it with a colon, as in self:%s(...)", method)
  end
  phase.require_simulating()
  store.slot_of(self.object)
end

---Calls a method once, later. The arguments are plain data, and are copied.
---@param seconds number
---@param method string its name
---@param ... any
---@return integer id
function Behaviour:after(seconds, method, ...)
  require_instance(self, "after")
  return timers.start(self, seconds, false, method, ...)
end

---Calls a method again and again.
---@param seconds number
---@param method string its name
---@param ... any
---@return integer id
function Behaviour:every(seconds, method, ...)
  require_instance(self, "every")
  return timers.start(self, seconds, true, method, ...)
end

---Takes numbers, vecs and colours in an object, a component or a table to new values over time.
---@param target retrace.Object|table
---@param values table<string, any>
---@param seconds number
---@param options? {ease: string?, done: string?} `done` names a method to call at the end
---@return integer id
function Behaviour:tween(target, values, seconds, options)
  require_instance(self, "tween")
  return timers.start_tween(self, target, values, seconds, options or {})
end

---Runs a function as a coroutine, in which `rt.wait` works. It is given `self` and the arguments.
---@param body function
---@param ... any
---@return integer id
function Behaviour:run(body, ...)
  require_instance(self, "run")
  return coroutines.start(self, body, ...)
end

---Stops a timer, tween or coroutine. One that has ended, or nil, is fine.
---@param id integer?
function Behaviour:cancel(id)
  require_instance(self, "cancel")
  if id and Behaviour.pending(self, id) then
    timers.cancel(id)
    coroutines.cancel(id)
  end
end

---Whether a timer, tween or coroutine has yet to end.
---@param id integer?
---@return boolean
function Behaviour:pending(id) -- luacheck: ignore self
  return timers.is_pending(id) or coroutines.is_pending(id)
end

local OPTIONS = Options.new({
  properties = Options.any,
  state = Options.any,
  order = { default = 0, min = -1e6, max = 1e6 },
  during_recall = false,
  during_rewind = false,
  doc = { type = "string", optional = true },
})

for _, method in pairs(Behaviour) do
  callbacks.built_in[method] = true
end

local inherits = { __index = Behaviour }

---@param options? retrace.BehaviourOptions
---@return table class
return function(options)
  local declaration = OPTIONS:read("behaviour", options)
  declaration.schema = schema.for_component(declaration.properties, declaration.state)
  for _, field in ipairs(declaration.schema.fields) do
    modules.note_default(field.name, field)
  end
  local class = setmetatable({}, inherits)
  registry.declarations[class] = declaration
  return class
end
