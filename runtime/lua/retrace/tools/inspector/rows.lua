-- The rows of the object tree, flattened so that any one can be found at once.
local ffi = require("ffi")
local native = require("retrace.base.native")
local origins = require("retrace.core.objects.origins")
local state = require("retrace.tools.inspector.state")
local store = require("retrace.core.store")
local timings = require("retrace.base.timings")

local C = native.C

-- While objects come and go, rebuilding takes no more than this share of the time.
local TIME_SHARE = 0.02
-- How many objects a search looks at in one frame.
local SEARCH_SLICE = 8000
local NO_TAGS = {}

local rows = { count = 0 }

---@type retrace.Object[]
rows.objects = {}
---@type integer[]
rows.depths = {}

---@type table<any, true?> by `rows.key`
rows.expanded = {}

---What an object is known by when the scene has started again.
---@param slot integer
---@return any
function rows.key(slot)
  local entry = store.entries[slot]
  return entry and entry.is_in_scene and entry
    or origins.key(store.objects[slot] --[[@as retrace.Object]])
end

local built = { query = "", revision = -1, not_before = 0 }

---@type {query: string, slots: any, count: integer, done: integer, found: retrace.Object[]}?
local search

local function push(slot, depth)
  local count = rows.count + 1
  rows.count, rows.objects[count], rows.depths[count] = count, store.objects[slot], depth
end

local function push_children(parent, depth)
  local slot = store.families[parent].first_child
  while slot ~= 0 do
    push(slot, depth)
    if store.families[slot].first_child ~= 0 and rows.expanded[rows.key(slot)] then
      push_children(slot, depth + 1)
    end
    slot = store.families[slot].next_sibling
  end
end

local function list_tree(all)
  for at = 0, all.count - 1 do
    local slot = all.slots[at]
    if store.families[slot].parent == 0 and not state.props[slot] then
      push(slot, 0)
      if store.families[slot].first_child ~= 0 and rows.expanded[rows.key(slot)] then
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

local function begin_search(query)
  local all = C.world_in_spawn_order(store.world)
  local slots = native.new("uint32_t[?]", all.count)
  ffi.copy(slots, all.slots, all.count * 4)
  search = { query = query:lower(), slots = slots, count = all.count, done = 0, found = {} }
end

local function continue_search(running)
  local stop = math.min(running.count, running.done + SEARCH_SLICE)
  for at = running.done, stop - 1 do
    local slot = running.slots[at]
    if store.objects[slot] and not state.props[slot] and matches(slot, running.query) then
      running.found[#running.found + 1] = store.objects[slot]
    end
  end
  running.done = stop
  if stop == running.count then
    rows.objects, rows.depths, rows.count, search = running.found, {}, #running.found, nil
  end
end

---Has the next `refresh` rebuild, however recently the last one did.
function rows.invalidate()
  built.revision, built.not_before = -1, 0
end

---@param query string part of a name or a tag, or a component's name; "" lists the whole tree
function rows.refresh(query)
  local revision, began = tonumber(store.world.revision) + store.revision, timings.now()
  local is_due = revision ~= built.revision and began >= built.not_before and not search
  if is_due or query ~= built.query then
    if query == "" then
      rows.count, search = 0, nil
      list_tree(C.world_in_spawn_order(store.world))
    else
      begin_search(query)
    end
    local pause = (timings.now() - began) / TIME_SHARE
    built = { query = query, revision = revision, not_before = began + pause }
  end
  if search then
    continue_search(search)
  end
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
