-- A digest of the simulation's state, for telling whether two runs agree.
local apart = require("retrace.base.apart")
local color = require("retrace.base.color")
local digest = require("retrace.core.digest")
local holders = require("retrace.core.holders")
local plain = require("retrace.core.schema.plain")
local shared = require("retrace.core.sim.shared")
local store = require("retrace.core.store")
local unrolled = require("retrace.base.unrolled")
local walks = require("retrace.core.schema.walks")

local add = digest.add
local NO_TAGS = {}

---@param field retrace.Field
---@param value any
---@param place integer
local function add_if_changed(field, value, place)
  if not plain.equal(value, field.default) then
    add(place)
    add(field.name)
    add(holders.unshared(value))
  end
end

---Most of a core component's fields stay as they began, and its defaults never change.
local walk_of_changed = walks.over_lists(function(field, value, place)
  if rawequal(value, field.default) then
    return
  elseif plain.is_table(value) and not color.is(value) then
    apart(add_if_changed, field, value, place) -- to copy and fold it takes a trace of its own
  else
    add_if_changed(field, value, place)
  end
end)

local walk_of_all = walks.over_lists(function(_, value)
  add(value)
end)

local add_each = unrolled.list(add)

---@type retrace.KindVisitor
local visitor = {
  object = function(slot)
    digest.add_columns(slot)
    add(store.names[slot])
    add_each(store.tags[slot] or NO_TAGS)
  end,

  has = add,

  kind = function(definition, values)
    add(definition.name)
    if definition.core then
      walk_of_changed(definition.schema)(values)
    elseif not definition.during_rewind then -- what steers a rewind is not what it returns to
      walk_of_all(definition.schema)(values)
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
  holders.each_by_kind(visitor)
  digest.forget()
  return digest.text()
end
