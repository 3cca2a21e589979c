-- Finds objects by name and by tag.
local native = require("retrace.base.native")
local roster = require("retrace.core.store.roster")
local store = require("retrace.core.store")
local unrolled = require("retrace.base.unrolled")

local C, type = native.C, type

---@class retrace.Index
---@field rosters table<string, any> a retrace.Roster, or the object itself if there was no other
---@field holds retrace.Membership
local Index = {}
Index.__index = Index

---@param key string
---@param object retrace.Object
function Index:add(key, object)
  local listed = self.rosters[key]
  if not listed then
    self.rosters[key] = object
    return
  elseif type(listed) ~= "table" then
    listed = roster.new(listed --[[@as any]])
    self.rosters[key] = listed
  end
  roster.add(listed, object, self.holds, key)
end

---Notes that one object with this key has died or given it up.
---@param key string
function Index:remove(key)
  local listed = self.rosters[key]
  if type(listed) == "table" and listed.members > 1 then
    listed.members = listed.members - 1
  else
    self.rosters[key] = nil
  end
end

---@param key string
---@return retrace.Object?
function Index:first(key)
  local listed = self.rosters[key]
  if type(listed) == "table" then
    return (roster.first(listed, self.holds, key))
  end
  return listed
end

---@param key string
---@return retrace.Object[]
function Index:all(key)
  local listed = self.rosters[key]
  if type(listed) == "table" then
    return (roster.all(listed, self.holds, key))
  end
  return { listed }
end

local index = {}

local NO_TAGS = {}

local is_among = unrolled.list(function(each, _, tag)
  return each == tag
end)

---@param slot integer
---@param tag string
---@return boolean
function index.has_tag(slot, tag)
  return is_among(store.tags[slot] or NO_TAGS, tag) or false
end

---@type retrace.Membership
local function holds_name(object, name)
  return store.is_alive(object) and store.names[object.slot] == name
end

---@type retrace.Membership
local function holds_tag(object, tag)
  return store.is_alive(object) and index.has_tag(object.slot, tag)
end

---@type retrace.Index
index.names = setmetatable({ rosters = {}, holds = holds_name }, Index)
---@type retrace.Index
index.tags = setmetatable({ rosters = {}, holds = holds_tag }, Index)

local add_tags = unrolled.list(function(tag, _, object, except)
  if not is_among(except, tag) then
    index.tags:add(tag, object)
  end
end)

local remove_tags = unrolled.list(function(tag, _, except)
  if not is_among(except, tag) then
    index.tags:remove(tag)
  end
end)

---Lists a living object under its name and tags.
---@param object retrace.Object
function index.enter(object)
  local name = store.names[object.slot]
  if name then
    index.names:add(name, object)
  end
  add_tags(store.tags[object.slot] or NO_TAGS, object, NO_TAGS)
end

---The reverse, for an object that has just died.
---@param object retrace.Object
function index.leave(object)
  local name = store.names[object.slot]
  if name then
    index.names:remove(name)
  end
  remove_tags(store.tags[object.slot] or NO_TAGS, NO_TAGS)
end

---@param slot integer
---@param name string|false
function index.rename(slot, name)
  local object, old = store.objects[slot], store.names[slot] --[[@as any]]
  store.names[slot], store.revision = name, store.revision + 1
  if name ~= old and store.has(slot, C.OBJECT_ALIVE) then
    if old then
      index.names:remove(old)
    end
    if name then
      index.names:add(name, object --[[@as retrace.Object]])
    end
  end
end

---@param slot integer
---@param tags string[]
function index.retag(slot, tags)
  local old = store.tags[slot] or NO_TAGS
  store.tags[slot], store.revision = tags, store.revision + 1
  if store.has(slot, C.OBJECT_ALIVE) then
    remove_tags(old, tags)
    add_tags(tags, store.objects[slot], old)
  end
end

---@param slot integer
---@param root integer
---@return boolean
local function is_below(slot, root)
  repeat
    slot = store.families[slot].parent
  until slot == root or slot == 0
  return slot == root
end

---The first object of this name below another, parents first. A name that only one object has is
---found with no search.
---@param root integer a slot
---@param name string
---@param children_first? boolean whether any child comes before every other descendant
---@return retrace.Object?
function index.descendant(root, name, children_first)
  local listed = index.names.rosters[name]
  if type(listed) ~= "table" or listed.members == 1 then
    local only = index.names:first(name)
    return only and is_below(only.slot, root) and only or nil
  end
  local slot = children_first and store.families[root].first_child or 0
  while slot ~= 0 and store.names[slot] ~= name do
    slot = store.families[slot].next_sibling
  end
  if slot == 0 then
    slot = root
    repeat
      slot = C.world_next_in_tree(store.world, root, slot)
    until slot == 0 or store.names[slot] == name
  end
  return store.objects[slot] or nil
end

function index.clear()
  index.names.rosters, index.tags.rosters = {}, {}
end

return index
