-- The simulation's state in its JSON form, as `--dump` and `get` show it.
local clock = require("retrace.core.sim.clock")
local components = require("retrace.core.objects.components")
local json = require("retrace.base.json")
local plain = require("retrace.core.schema.plain")
local shared = require("retrace.core.sim.shared")
local store = require("retrace.core.store")

local snapshot = {}

---A component's properties and state, in their JSON form.
---@param definition retrace.Definition
---@param component retrace.Component
---@return table
function snapshot.fields(definition, component)
  local values, result = components.values(component), {}
  for _, field in ipairs(definition.schema.fields) do
    result[field.name] = plain.to_json(rawget(values, field.name))
  end
  return result
end

local OBJECT_KEYS = { "name", "position", "angle", "components" }

---An object as `--dump` shows it.
---@param object retrace.Object
---@return table
function snapshot.object(object)
  local described = json.object({})
  for _, component in ipairs(store.components[object.slot]) do
    local definition = components.definition_of(component)
    described[definition.name] = snapshot.fields(definition, component)
  end
  return json.ordered({
    name = object.name or json.null,
    position = { json.float32(object.x), json.float32(object.y), json.float32(object.z) },
    angle = json.float32(object.angle),
    components = described,
  }, OBJECT_KEYS)
end

---The text that `--dump` writes.
---@return string
function snapshot.dump()
  local objects = {}
  for at, object in ipairs(store.all()) do
    objects[at] = snapshot.object(object)
  end
  local whole = { tick = clock.tick, objects = objects, shared = shared.to_json() }
  return json.encode(json.ordered(whole, { "tick", "objects", "shared" }), { indent = true })
    .. "\n"
end

return snapshot
