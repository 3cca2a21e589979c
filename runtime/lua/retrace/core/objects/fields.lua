-- How each of an object's own fields is read from and written to the store.
-- Getters and setters take a slot whose handle has been checked.
local field_schema = require("retrace.core.objects.field_schema")
local index = require("retrace.core.store.index")
local native = require("retrace.base.native")
local plain = require("retrace.core.schema.plain")
local raise = require("retrace.base.raise")
local schema = require("retrace.core.schema")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")
local transform_fields = require("retrace.core.objects.transform_fields")
local unrolled = require("retrace.base.unrolled")
local wording = require("retrace.base.wording")

local C, checked = native.C, field_schema.check

local get, set = tables.copy(transform_fields.get), tables.copy(transform_fields.set)

local fields = { schema = field_schema.schema, get = get, set = set }

---Each stores a value that has been checked, and does not tell rewind.
---@type table<string, fun(slot: integer, value: any)>
local put = {}

---Adds a setter that tells rewind of its changes. Rewind finds those to the transform by itself.
---@param name string
---@param store_value fun(slot: integer, value: any)
local function add_rewound_setter(name, store_value)
  set[name] = function(slot, value)
    if not store.journal then
      store_value(slot, value)
      return
    end
    local old = get[name](slot)
    store_value(slot, value)
    if not plain.equal(old, get[name](slot)) then
      store.journal:changing(store.objects[slot] --[[@as retrace.Object]], name, old)
    end
  end
end

---Adds the setter of a field that the schema has.
---@param name string
---@param is_rewound boolean
---@param store_checked fun(slot: integer, value: any)
local function add_checked_setter(name, is_rewound, store_checked)
  put[name] = store_checked
  set[name] = function(slot, value)
    store_checked(slot, checked(name, value))
  end
  if is_rewound then
    add_rewound_setter(name, set[name])
  end
end

---@param name string
---@param flag integer
---@param is_rewound boolean
local function add_flag(name, flag, is_rewound)
  get[name] = function(slot)
    return store.has(slot, flag)
  end
  add_checked_setter(name, is_rewound, function(slot, value)
    C.world_set_flag(store.world, slot, flag, value)
  end)
end

add_flag("visible", C.OBJECT_VISIBLE, true)
add_flag("active", C.OBJECT_ACTIVE, true)
add_flag("runs_paused", C.OBJECT_RUNS_PAUSED, true)
add_flag("timeless", C.OBJECT_TIMELESS, false)

function get.layer(slot)
  return store.world.layer[slot]
end

add_checked_setter("layer", true, function(slot, value)
  C.world_set_layer(store.world, slot, value)
end)

function get.name(slot)
  return store.names[slot] or nil
end

add_checked_setter("name", true, function(slot, value)
  index.rename(slot, value or false)
end)

function get.tags(slot)
  return tables.copy(store.tags[slot] or {})
end

add_checked_setter("tags", true, index.retag)

function get.parent(slot)
  return store.objects[store.families[slot].parent] or nil
end

add_rewound_setter("parent", function(slot, parent)
  if parent ~= nil and not (store.is_object(parent) and store.is_alive(parent)) then
    raise("parent: %s", wording.expected("a living object or nil", parent))
  elseif not C.world_set_parent(store.world, slot, parent and parent.slot or 0) then
    local message = "parent: an object cannot be inside itself, or more than %d levels deep"
    raise(message, C.WORLD_MAX_DEPTH)
  end
end)

function get.children(slot)
  local children, child = {}, store.families[slot].first_child
  while child ~= 0 do
    children[#children + 1] = store.objects[child]
    child = store.families[child].next_sibling
  end
  return children
end

function get.components(slot)
  local by_name = {}
  for _, component in ipairs(store.components[slot]) do
    by_name[getmetatable(component).definition.name] = component
  end
  return by_name
end

get.prefab = store.prefab_of

---Gives an object that has just been made one checked field. Rewind takes the object away whole, and
---so need not hear of it.
---@param name string
---@param value any
---@param slot integer
function fields.initialize_one(name, value, slot)
  local store_value = put[name] or set[name]
  store_value(slot, schema.value_of(value))
end

---@type fun(checked: table<string, any>, slot: integer)
fields.initialize = unrolled.record(fields.initialize_one)

return fields
