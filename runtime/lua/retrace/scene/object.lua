-- Objects as scripts see them: one FFI value for each, which reads and writes the store directly.
local callbacks = require("retrace.core.objects.callbacks")
local components = require("retrace.core.objects.components")
local description = require("retrace.scene.description")
local ffi = require("ffi")
local fields = require("retrace.core.objects.fields")
local guard = require("retrace.base.guard")
local index = require("retrace.core.store.index")
local lifecycle = require("retrace.core.objects.lifecycle")
local native = require("retrace.base.native")
local phase = require("retrace.core.sim.phase")
local raise = require("retrace.base.raise")
local sources = require("retrace.project.sources")
local spawned = require("retrace.scene.spawned")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")
local vec = require("retrace.base.vec")
local wording = require("retrace.base.wording")

local C = native.C
local slot_of, slot_for = store.slot_of, store.slot_for

---Something in the world. An object is always the same Lua value, so it can be a table's key.
---@class retrace.Object
---@field name string?
---@field tags string[] a copy: assign a new list to change them
---@field position retrace.Vec relative to the parent
---@field x number
---@field y number
---@field z number height above the plane
---@field angle number radians, clockwise
---@field scale retrace.Vec it can also be given one number
---@field velocity retrace.Vec pixels a second
---@field spin number radians a second
---@field world_position retrace.Vec
---@field world_angle number the way that `angle` points, once its parents have turned, mirrored and stretched it
---@field parent retrace.Object? changing it keeps `position` and `angle` as they are
---@field children retrace.Object[] a fresh list, in spawn order; read only
---@field components table<string, retrace.Component> a fresh table, by name; read only
---@field prefab string? what it was made from; read only
---@field layer integer
---@field visible boolean
---@field active boolean
---@field timeless boolean
---@field runs_paused boolean
---@field spawn_number integer 1 for the scene's first object, and so on; read only
---@field slot integer the runtime's own
---@field generation integer the runtime's own
local Object = {}

---Whether it has not been destroyed.
---@return boolean
function Object:alive()
  return store.is_alive(self)
end

---Ends the object and its children. A second call does nothing.
function Object:destroy()
  phase.require_simulating()
  if not store.is_object(self) then
    slot_for(self, "destroy") -- raises, and says to use a colon
  end
  lifecycle.destroy(self)
end

---The component of this name, or nil if the object has none.
---@param name string
---@return any
function Object:get(name)
  return store.components[slot_for(self, "get")][name]
end

---A mistake raises.
---@param name string a component's
---@param properties table
---@return table
local function checked_properties(name, properties)
  local checked, problem = description.check_component(name, properties)
  if checked then
    problem = description.component_problem(name, checked, index.names.rosters)
  end
  if problem then
    raise("add: %s", sources.explain(problem))
  end
  return (assert(checked))
end

---Adds a component, starts it and returns it.
---@param name string
---@param properties? table
---@return any
function Object:add(name, properties)
  local slot = slot_for(self, "add")
  phase.require_simulating()
  if not store.is_alive(self) then
    raise("add: %s has been destroyed", store.label(self))
  elseif store.components[slot][name] then
    raise('add: %s has "%s" already; use get to change it', store.label(self), name)
  end
  local component = spawned.add_component(self, name, checked_properties(name, properties or {}))
  components.start(component)
  callbacks.surface_faults()
  return component
end

---Removes a component. A behaviour gets `on_destroy`.
---@param name string
---@return boolean was_there
function Object:remove(name)
  local component = store.components[slot_for(self, "remove")][name]
  phase.require_simulating()
  if component and store.is_alive(self) then
    components.detach(component)
    callbacks.surface_faults()
  end
  return component ~= nil
end

---Calls the method on each behaviour that has it.
---@param method string
---@param ... any
---@return any result the first that is not nil
function Object:send(method, ...)
  local slot = slot_for(self, "send")
  local answer
  for _, component in ipairs(store.components[slot]) do
    local called = callbacks.method(component, method)
    if called and components.is_attached(component) then
      local result = guard.call(slot, called, component, ...)
      if rawequal(answer, nil) then
        answer = result
      end
    end
  end
  return answer
end

---Moves it at once, with no interpolation or implied velocity, and calls `on_teleport`.
---@param position retrace.VecLike
function Object:teleport(position)
  local slot = slot_for(self, "teleport")
  local from = self.position
  self.position = position --[[@as retrace.Vec]]
  if store.journal then
    store.journal:notice_motion()
  end
  C.world_note_teleport(store.world, slot)
  if store.is_alive(self) then
    callbacks.notify_all(self, "on_teleport", self.position - from)
    callbacks.surface_faults()
  end
end

---@param tag string
---@return boolean
function Object:has_tag(tag)
  return index.has_tag(slot_for(self, "has_tag"), tag)
end

---The earliest child of this name, or else the earliest descendant.
---@param name string
---@return retrace.Object?
function Object:child(name)
  return (index.descendant(slot_for(self, "child"), name, true))
end

---Whether a point in the world is on the object's shape, as it is drawn.
---@param point retrace.VecLike
---@return boolean
function Object:contains(point)
  local slot, at = slot_for(self, "contains"), vec.from(point)
  return C.height_seen_at(store.world, slot, at.x, at.y) > -math.huge
end

local get, set = fields.get, fields.set

---@param key any
local function raise_unknown(key)
  raise(wording.unknown("field of an object", key, tables.copy(get, Object)))
end

local metatable = {
  __index = function(self, key)
    local getter = get[key]
    if getter then
      return getter(slot_of(self))
    end
    local method = Object[key]
    if key == "spawn_number" then
      return self.spawn_number -- compiled code comes here for it, where the key is a variable
    elseif not method then
      raise_unknown(key)
    end
    return method
  end,

  __newindex = function(self, key, value)
    local setter = set[key]
    if not setter then
      if get[key] then
        raise("an object's %s cannot be assigned", key)
      end
      raise_unknown(key)
    end
    phase.require_simulating()
    setter(slot_of(self), value)
  end,

  __tostring = store.label,
}

---Gives objects their fields and methods. It can be done only once.
---@param more table<string, function> the methods that features add
return function(more)
  for name, method in next, more do
    Object[name] = method
  end
  store.methods = Object
  ffi.metatype(store.Object, metatable)
end
