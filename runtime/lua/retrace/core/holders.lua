-- The one walk over all that holds the simulation's state, in a fixed order.
local apart = require("retrace.base.apart")
local components = require("retrace.core.objects.components")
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

---@param visitor retrace.StateVisitor
function holders.each(visitor)
  tables.each(store.all(), visit_object, visitor)
  for _, part in pairs(state.tables) do
    visitor.part(part)
  end
  for name, declared in pairs(shared.tables) do
    visitor.shared(name, declared)
  end
end

return holders
