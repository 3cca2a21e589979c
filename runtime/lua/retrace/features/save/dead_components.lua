-- Components that state still refers to, though they were removed or their object was destroyed.
-- Such a one is on no object and gets no callbacks, but its declared fields can be read.
local components = require("retrace.core.objects.components")
local log = require("retrace.base.log")
local registry = require("retrace.core.objects.registry")
local schema = require("retrace.core.schema")
local types = require("retrace.core.schema.types")
local wording = require("retrace.base.wording")

local dead_components = {}

---@param component retrace.Component
---@return table<string, any> # its declared fields
function dead_components.fields_of(component)
  local held, declared = components.values(component), {}
  for _, field in ipairs(components.definition_of(component).schema.fields) do
    declared[field.name] = rawget(held, field.name)
  end
  return declared
end

---One with default values.
---@param name string
---@param object retrace.Object
---@return retrace.Component?
function dead_components.new(name, object)
  local definition = registry.get(name)
  if not definition then
    local message = "the save refers to the component %s, which the game no longer has"
    log.warn(message:format(wording.show(name)))
    return nil
  end
  return components.instantiate(object, definition, {})
end

---Gives it what `fields_of` gave. A core component takes only what fits.
---@param component retrace.Component
---@param saved table
function dead_components.fill(component, saved)
  local definition = components.definition_of(component)
  for _, field in ipairs(definition.schema.fields) do
    local value = saved[field.name]
    if not definition.core then
      rawset(component, field.name, value)
    else
      local checked, problem = types.check(field, value)
      if not problem then
        components.write(component, field.name, schema.value_of(checked))
      end
    end
  end
end

return dead_components
