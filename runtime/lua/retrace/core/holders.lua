-- The one walk over all that holds the simulation's state, in a fixed order.
local apart = require("retrace.base.apart")
local components = require("retrace.core.objects.components")
local native = require("retrace.base.native")
local origins = require("retrace.core.objects.origins")
local plain = require("retrace.core.schema.plain")
local shared = require("retrace.core.sim.shared")
local state = require("retrace.core.sim.state")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")
local unrolled = require("retrace.base.unrolled")

---Each is called for every holder of its kind. An object's components come right after it.
---@class retrace.StateVisitor
---@field takes_parts? boolean whether it is also shown the bodies that follow from a map's tiles
---@field object fun(object: retrace.Object)
---@field component fun(definition: retrace.Definition, values: table, component: retrace.Component)
---@field part fun(part: retrace.StateTable)
---@field shared fun(name: string, declared: retrace.Shared)

local holders = {}

---A core component's value, as it is to be compared. Which of them share one table is the runtime's
---own affair, and a load may change it.
---@param value any
---@return any
function holders.unshared(value)
  return type(value) == "table" and plain.copy(value) or value
end

---@param component retrace.Component
---@param visitor retrace.StateVisitor
local function visit_component(component, visitor)
  visitor.component(components.definition_of(component), components.values(component), component)
end

local visit_components = unrolled.list(function(component, _, visitor)
  apart(visit_component, component, visitor)
end)

---@param object retrace.Object
---@param visitor retrace.StateVisitor
local function visit_object(object, visitor)
  if visitor.takes_parts or not origins.is_part(object.slot) then
    visitor.object(object)
    visit_components(store.components[object.slot], visitor)
  end
end

---@param visitor retrace.StateVisitor|retrace.KindVisitor
local function visit_the_rest(visitor)
  for _, part in pairs(state.tables) do
    visitor.part(part)
  end
  for name, declared in pairs(shared.tables) do
    visitor.shared(name, declared)
  end
end

---@param visitor retrace.StateVisitor
function holders.each(visitor)
  tables.each(store.all(), visit_object, visitor)
  visit_the_rest(visitor)
end

---All the components of one kind.
---@class retrace.Kind
---@field definition retrace.Definition
---@field place integer among the kinds, in the order of meeting
---@field values table[]
---@field count integer

---@class retrace.KindVisitor
---@field object fun(slot: integer)
---@field has fun(place: integer) for each of that object's components: which kind it is
---@field kind fun(definition: retrace.Definition, values: table[]) once all objects have been visited
---@field part fun(part: retrace.StateTable)
---@field shared fun(name: string, declared: retrace.Shared)

local sort_components = unrolled.list(function(component, _, kinds, visitor)
  local definition = components.definition_of(component)
  local kind = kinds[definition]
  if not kind then
    kind = { definition = definition, place = #kinds + 1, values = {}, count = 0 }
    kinds[definition], kinds[kind.place] = kind, kind
  end
  kind.count = kind.count + 1
  kind.values[kind.count] = components.values(component)
  visitor.has(kind.place)
end)

---The same walk, with the components sorted by kind, so that each kind can have a loop of its own.
---@param visitor retrace.KindVisitor
function holders.each_by_kind(visitor)
  local order, kinds = native.C.world_in_spawn_order(store.world), {}
  local slots = order.slots
  for at = 0, order.count - 1 do
    local slot = slots[at]
    if not origins.is_part(slot) then
      visitor.object(slot)
      sort_components(store.components[slot], kinds, visitor)
    end
  end
  for _, kind in ipairs(kinds) do
    visitor.kind(kind.definition, kind.values)
  end
  visit_the_rest(visitor)
end

return holders
