-- Reads what a tweak or an override asks for: which field it means, and whether the value fits.
local description = require("retrace.scene.description")
local fields = require("retrace.core.objects.fields")
local index = require("retrace.core.store.index")
local registry = require("retrace.core.objects.registry")
local schema = require("retrace.core.schema")
local store = require("retrace.core.store")
local types = require("retrace.core.schema.types")
local vec = require("retrace.base.vec")

local assignments = {}

local AXES = { x = true, y = true, z = true }
local COORDINATE = schema.field("coordinate", 0)

---@param component string?
---@param key string
---@return retrace.Field?
---@return string? problem
function assignments.find_field(component, key)
  local described = fields.schema
  if component then
    described = registry.definitions[component].schema
  end
  local field = described.properties[key]
  if not field then
    return nil, schema.not_a_property(described, key)
  end
  return field
end

---@param field retrace.Field
---@param value any
---@param is_text boolean?
---@param object_names table<string, any>
---@return any checked
---@return string? problem
function assignments.check(field, value, is_text, object_names)
  local checked, problem = types.read(field, value, is_text)
  if store.is_object(checked) and store.is_alive(checked) then
    -- By name it can be saved, and found again after a restart.
    local name = store.names[checked.slot]
    if name and index.names:first(name) == checked then
      checked = name
    end
  end
  return checked, problem or description.reference_problem(field, checked, object_names)
end

---What a path asks of the object that it starts with.
---@class retrace.Assignment
---@field component? string
---@field key string
---@field value any
---@field is_text? boolean

---@param rest string[]
---@return string? axis for `x` or `position.x`, and likewise y and z
local function axis_of(rest)
  local last = rest[#rest]
  if AXES[last] and (#rest == 1 or (#rest == 2 and rest[1] == "position")) then
    return last
  end
  return nil
end

---@param rest string[] the parts of a path after the object's name
---@param value any
---@param is_text boolean?
---@param position retrace.Vec the object's, for a path that sets just one axis
---@return retrace.Assignment?
---@return string? problem
function assignments.interpret(rest, value, is_text, position)
  local axis = axis_of(rest)
  if axis then
    local number, problem = types.read(COORDINATE, value, is_text)
    if problem then
      return nil, problem
    end
    local parts = { x = position.x, y = position.y, z = position.z }
    parts[axis] = number
    return { key = "position", value = vec.from(parts) }
  elseif #rest == 1 then
    return { key = rest[1], value = value, is_text = is_text }
  elseif #rest == 2 then
    return { component = rest[1], key = rest[2], value = value, is_text = is_text }
  end
  return nil, "expected OBJECT.FIELD, OBJECT.COMPONENT.PROPERTY or shared.NAME.KEY"
end

return assignments
