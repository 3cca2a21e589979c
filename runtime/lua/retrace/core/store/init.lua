-- The C store, and the Lua columns that lie beside it.
local clear_table = require("table.clear")
local ffi = require("ffi")
local handles = require("retrace.base.handles")
local native = require("retrace.base.native")
local raise = require("retrace.base.raise")

native.include("world/height.h")
native.include("world/marks.h")
native.include("world/query.h")
native.include("world/shape.h")
local C = native.C
local band, rshift, tobit = bit.band, bit.rshift, bit.tobit

local store = {}

---The `World *` that C functions take.
---@type any
store.world = nil

-- Its most used columns: reaching a part of a C struct allocates, unless the code is compiled.
---@type any, any, any
store.flags, store.families, store.spawn_numbers = nil, nil, nil

---@type retrace.Components
store.NO_COMPONENTS = {}

-- Each is indexed by slot, and never holds nil, so that it stays an array.
---@type table<integer, retrace.Object|false>
store.objects = {}
---@type table<integer, string|false>
store.names = {}
---@type table<integer, string[]|false> the lists are shared, and never changed
store.tags = {}
---@type table<integer, retrace.Components>
store.components = {}
---@type table<integer, retrace.Entry|false> where the object is in the document
store.entries = {}
---@type table<integer, retrace.LedgerPage|false> from which `document.entry_at` can make an entry
store.pages = {}
---@type table<integer, table|false> the properties that scripts gave its components
store.given = {}

---Rises whenever an object is renamed or tagged, or gains or loses a component. `world.revision`
---covers the rest.
store.revision = 0

---Told of changes while world rewind is recording.
---@type retrace.Journal|false
store.journal = false

---The methods of objects, by name, once they have been given them.
---@type table<string, function>
store.methods = {}

store.Object, store.is_object = handles.Object, handles.is_object

local Object = handles.Object
local ALIVE, MARK_ALL, BLOCK_SHIFT = C.OBJECT_ALIVE, C.MARK_ALL, C.MARK_BLOCK_SHIFT

---@type any, any, any, any, any, any
local world, generations, flags, marks, block_marks, any_marks

---@param created any a `World *`
function store.open(created)
  world, generations, flags = created, created.generation, created.flags
  marks, block_marks, any_marks = world.marks, world.block_marks, world.any_marks
  store.world, store.flags = world, flags
  store.families, store.spawn_numbers = world.family, world.spawn_number
end

---@param slot integer
---@param flag integer one or more ObjectFlag bits, all of which must be set
---@return boolean
function store.has(slot, flag)
  return band(flags[slot], flag) == flag
end

---@param object retrace.Object
---@param slot integer its own
---@return boolean
local function is_current(object, slot)
  -- Without `tobit`, compiled code would turn both into doubles to compare them.
  return tobit(generations[slot]) == tobit(object.generation)
end

---@param object retrace.Object
---@return boolean
function store.is_alive(object)
  local slot = object.slot
  return is_current(object, slot) and band(flags[slot], ALIVE) ~= 0
end

---Whether its fields can be read: it is alive, or was destroyed in this tick.
---@param object retrace.Object
---@return boolean
function store.is_readable(object)
  return is_current(object, object.slot)
end

---The slot of an object that can be read. Any other raises.
---@param object retrace.Object
---@return integer
function store.slot_of(object)
  local slot = object.slot
  if not is_current(object, slot) then
    raise("this object was destroyed; check :alive() before using an object that may be gone")
  end
  return slot
end

---The same for the `self` of an object's method, which a dot in place of the colon leaves out.
---@param self any
---@param method string
---@return integer slot
function store.slot_for(self, method)
  if not ffi.istype(Object, self) then
    raise("call it on an object with a colon, as in object:%s(...)", method)
  end
  return store.slot_of(self)
end

---The same as C's `world_mark`, which the FFI cannot inline.
---@param slot integer
function store.mark(slot)
  marks[slot] = MARK_ALL
  block_marks[rshift(slot, BLOCK_SHIFT)] = MARK_ALL
  any_marks[0] = MARK_ALL
end

---@param list any a C `SlotList`
---@return retrace.Object[]
function store.objects_of(list)
  local objects = {}
  for index = 1, list.count do
    objects[index] = store.objects[list.slots[index - 1]]
  end
  return objects
end

---A fresh list of the living objects, in spawn order.
---@return retrace.Object[]
function store.all()
  return store.objects_of(C.world_in_spawn_order(world))
end

---A fresh list of the object and its descendants, parents first.
---@param root integer a slot
---@return retrace.Object[]
function store.tree(root)
  local objects, slot = {}, root
  while slot ~= 0 do
    objects[#objects + 1] = store.objects[slot]
    slot = C.world_next_in_tree(world, root, slot)
  end
  return objects
end

---The name of the prefab that an object was made from.
---@param slot integer
---@return string?
function store.prefab_of(slot)
  local entry = store.entries[slot] or store.pages[slot]
  local part = entry and not rawget(entry, "base") and rawget(entry, 1)
  if part then -- a recipe's (scene/document.lua and ledger.lua), or a prefab (scene/packing.lua)
    return part.prefab_name or part.loaded_as
  end
  return entry and entry.base.prefab or nil
end

---How messages refer to an object.
---@param object retrace.Object
---@return string
function store.label(object)
  local name = store.is_readable(object) and store.names[object.slot]
  return name and ('object "%s"'):format(name) or ("object #%d"):format(object.spawn_number)
end

---Shortens the Lua columns to nothing, so that a small scene does not pay for a large one before it.
function store.clear_columns()
  for _, name in ipairs({ "objects", "names", "tags", "components", "entries", "pages", "given" }) do
    clear_table(store[name])
  end
end

return store
