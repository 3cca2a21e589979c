-- The components that are offered to this project's scenes.
local color = require("retrace.base.color")
local offered = require("retrace.project.offered")
local plain = require("retrace.core.schema.plain")
local registry = require("retrace.core.objects.registry")
local tables = require("retrace.base.tables")

local catalogue = {}

---The core's components and the behaviours, by name. Modules, and scripts that fail, are left out.
---@return retrace.Definition[]
function catalogue.definitions()
  local definitions = {}
  for name in pairs(tables.copy(offered("scripts", ".lua"), registry.core)) do
    local definition = registry.get(name)
    if definition then
      table.insert(definitions, definition)
    end
  end
  return definitions
end

---A field's default as one would write it in a file, or nil if it has none that a file can hold.
---@param field retrace.Field
---@return any
function catalogue.default(field)
  local default = field.default
  if rawequal(default, nil) or default == math.huge or default == -math.huge then
    return nil
  elseif field.type == "color" then
    return color.hex(default)
  elseif field.type == "vec" and default.z == 0 then
    return { default.x, default.y }
  end
  return plain.to_json(default)
end

return catalogue
