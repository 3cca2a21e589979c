-- Forgets every behaviour and keeps the core's components, for a spec that opens another project.
local registry = require("retrace.core.objects.registry")

return function()
  for name, definition in next, registry.definitions do
    if not definition.core then
      registry.definitions[name] = nil
    end
  end
  for _, definition in next, registry.core do
    registry.add_core(definition)
  end
end
