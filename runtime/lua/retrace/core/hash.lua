-- A digest of the simulation's state, for telling whether two runs agree.
local digest = require("retrace.core.digest")
local holders = require("retrace.core.holders")
local shared = require("retrace.core.sim.shared")
local store = require("retrace.core.store")

local add = digest.add
local NO_TAGS = {}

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
    -- What steers a rewind is no part of the state that it returns to.
    if not definition.during_rewind then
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
