-- The rows of the object tree, flattened so that any one can be found at once.
local native = require("retrace.native")
local store = require("retrace.world.store")
local timings = require("retrace.sim.timings")

local C, world = native.C, store.world
local family, spawn_numbers = world.family, world.spawn_number

-- While objects come and go, rebuilding takes no more than this share of the time.
local TIME_SHARE = 0.02
local NO_TAGS = {}

local rows = { count = 0 }

---@type retrace.Object[]
rows.objects = {}
---@type integer[]
rows.depths = {}

---@type table<number, true?> by spawn number
rows.expanded = {}

local built = { query = "", revision = -1, not_before = 0 }

local function push(slot, depth)
  local count = rows.count + 1
  rows.count, rows.objects[count], rows.depths[count] = count, store.objects[slot], depth
end

local function push_children(parent, depth)
  local slot = family[parent].first_child
  while slot ~= 0 do
    push(slot, depth)
    if rows.expanded[tonumber(spawn_numbers[slot])] then
      push_children(slot, depth + 1)
    end
    slot = family[slot].next_sibling
  end
end

local function list_tree(all)
  for at = 0, all.count - 1 do
    local slot = all.slots[at]
    if family[slot].parent == 0 then
      push(slot, 0)
      if family[slot].first_child ~= 0 and rows.expanded[tonumber(spawn_numbers[slot])] then
        push_children(slot, 1)
      end
    end
  end
end

local function contains(text, query)
  return text:lower():find(query, 1, true) ~= nil
end

local function matches(slot, query)
  local name, tags, components = store.names[slot], store.tags[slot], store.components[slot]
  if name and contains(name, query) then
    return true
  end
  for _, tag in ipairs(tags or NO_TAGS) do
    if contains(tag, query) then
      return true
    end
  end
  return components and components[query] ~= nil
end

local function list_matches(all, query)
  for at = 0, all.count - 1 do
    if matches(all.slots[at], query) then
      push(all.slots[at], 0)
    end
  end
end

---Has the next `refresh` rebuild, however recently the last one did.
function rows.invalidate()
  built.revision, built.not_before = -1, 0
end

---@param query string part of a name or a tag, or a component's name; "" lists the whole tree
function rows.refresh(query)
  local revision, began = tonumber(world.revision) + store.revision, timings.now()
  if query == built.query and (revision == built.revision or began < built.not_before) then
    return
  end
  rows.count = 0
  local all = C.world_in_spawn_order(world)
  if query == "" then
    list_tree(all)
  else
    list_matches(all, query:lower())
  end
  built = {
    query = query,
    revision = revision,
    not_before = began + (timings.now() - began) / TIME_SHARE,
  }
end

---@param object retrace.Object
---@return integer?
function rows.index_of(object)
  for at = 1, rows.count do
    if rawequal(rows.objects[at], object) then
      return at
    end
  end
  return nil
end

return rows
