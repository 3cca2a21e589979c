-- The one walk over all that holds the simulation's state, in a fixed order.
local components = require("retrace.core.objects.components")
local origins = require("retrace.core.objects.origins")
local shared = require("retrace.core.sim.shared")
local state = require("retrace.core.sim.state")
local store = require("retrace.core.store")

---Each is called for every holder of its kind. An object's components come right after it.
---@class retrace.StateVisitor
---@field takes_parts? boolean whether it is also shown the bodies that follow from a map's tiles
---@field object fun(object: retrace.Object)
---@field component fun(definition: retrace.Definition, values: table, component: retrace.Component)
---@field part fun(part: retrace.StateTable)
---@field shared fun(name: string, declared: retrace.Shared)

local holders = {}

---@param visitor retrace.StateVisitor
---@param object retrace.Object
local function visit_object(visitor, object)
  visitor.object(object)
  for _, component in ipairs(store.components[object.slot]) do
    visitor.component(components.definition_of(component), components.values(component), component)
  end
end

---@param visitor retrace.StateVisitor
function holders.each(visitor)
  for _, object in ipairs(store.all()) do
    if visitor.takes_parts or not origins.is_part(object.slot) then
      visit_object(visitor, object)
    end
  end
  for _, part in pairs(state.tables) do
    visitor.part(part)
  end
  for name, declared in pairs(shared.tables) do
    visitor.shared(name, declared)
  end
end

return holders
