-- A digest of the simulation's state, for telling whether two runs agree.
local digest = require("retrace.core.digest")
local holders = require("retrace.core.holders")
local plain = require("retrace.core.schema.plain")
local shared = require("retrace.core.sim.shared")
local store = require("retrace.core.store")

local add = digest.add
local NO_TAGS = {}

---Most of a core component's fields stay as they began, and its defaults never change.
---@param fields retrace.Field[]
---@param values table
local function add_changed(fields, values)
  for at = 1, #fields do
    local value = rawget(values, fields[at].name)
    if not plain.equal(value, fields[at].default) then
      add(at)
      add(value)
    end
  end
end

---@type retrace.StateVisitor
local visitor = {
  object = function(object)
    digest.add_columns(object.slot)
    add(store.names[object.slot])
    for _, tag in ipairs(store.tags[object.slot] or NO_TAGS) do
      add(tag)
    end
    add(nil)
  end,

  component = function(definition, values)
    add(definition.name)
    if definition.core then
      add_changed(definition.schema.fields, values)
    elseif not definition.during_rewind then -- what steers a rewind is not what it returns to
      for _, field in ipairs(definition.schema.fields) do
        add(rawget(values, field.name))
      end
    end
  end,

  part = function(part)
    add(part.name)
    add(part.hashed and part.hashed(part.values) or part.values)
  end,

  shared = function(name, declared)
    for _, key in ipairs(shared.changed_keys(declared)) do
      add(name)
      add(key)
      add(declared.values[key])
    end
  end,
}

---A digest of the simulation's state, without the tick count or input.
---@return string
return function()
  digest.forget()
  digest.begin(store.world.spawn_count)
  holders.each(visitor)
  digest.forget()
  return digest.text()
end
