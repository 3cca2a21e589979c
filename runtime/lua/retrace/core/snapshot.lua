-- The simulation's state in its JSON form, as `--dump` and `get` show it.
local clock = require("retrace.core.sim.clock")
local components = require("retrace.core.objects.components")
local holders = require("retrace.core.holders")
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

---@param object retrace.Object
---@return table described with no components yet
local function bare_object(object)
  return json.ordered({
    name = object.name or json.null,
    position = { json.float32(object.x), json.float32(object.y), json.float32(object.z) },
    angle = json.float32(object.angle),
    components = json.object({}),
  }, OBJECT_KEYS)
end

---An object as `--dump` shows it.
---@param object retrace.Object
---@return table
function snapshot.object(object)
  local described = bare_object(object)
  for _, component in ipairs(store.components[object.slot]) do
    local definition = components.definition_of(component)
    described.components[definition.name] = snapshot.fields(definition, component)
  end
  return described
end

---The text that `--dump` writes.
---@return string
function snapshot.dump()
  local whole = { tick = clock.tick, objects = {}, shared = json.object({}), state = {} }
  local objects = whole.objects
  holders.each({
    takes_parts = true,
    object = function(object)
      objects[#objects + 1] = bare_object(object)
    end,
    component = function(definition, _, component)
      objects[#objects].components[definition.name] = snapshot.fields(definition, component)
    end,
    part = function(part)
      whole.state[part.name] = plain.to_json(part.values)
    end,
    shared = function(name, declared)
      whole.shared[name] = shared.table_to_json(declared)
    end,
  })
  json.ordered(whole, { "tick", "objects", "shared", "state" })
  return json.encode(whole, { indent = true }) .. "\n"
end

return snapshot
