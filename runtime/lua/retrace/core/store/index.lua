-- Finds objects by name and by tag. Adding and removing are constant time: a roster keeps those
-- that have left until they are half of it.
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")

---@class retrace.Roster
---@field objects retrace.Object[]
---@field first integer nobody before this place is still a member
---@field members integer
---@field is_sorted boolean

---@class retrace.Index
---@field rosters table<string, retrace.Roster>
---@field matches fun(slot: integer, key: string): boolean
local Index = {}
Index.__index = Index

local function by_spawn_number(a, b)
  return a.spawn_number < b.spawn_number
end

---@param object retrace.Object
---@param key string
---@return boolean
function Index:holds(object, key)
  return store.is_alive(object) and self.matches(object.slot, key)
end

---Leaves just the members, in spawn order.
---@param roster retrace.Roster
---@param key string
function Index:tidy(roster, key)
  local objects, kept = roster.objects, 0
  if not roster.is_sorted then
    table.sort(objects, by_spawn_number)
  end
  for index = 1, #objects do
    local object = objects[index]
    objects[index] = nil
    if self:holds(object, key) and not rawequal(object, objects[kept]) then
      kept = kept + 1
      objects[kept] = object
    end
  end
  roster.first, roster.is_sorted = 1, true
end

---@param key string
---@param object retrace.Object
function Index:add(key, object)
  local roster = self.rosters[key]
  if not roster then
    self.rosters[key] = { objects = { object }, first = 1, members = 1, is_sorted = true }
    return
  end
  local objects = roster.objects
  if objects[#objects].spawn_number >= object.spawn_number then
    roster.is_sorted = false
  end
  objects[#objects + 1] = object
  roster.members = roster.members + 1
  if #objects > 2 * roster.members + 8 then
    self:tidy(roster, key)
  end
end

---Notes that one object with this key has died or given it up.
---@param key string
function Index:remove(key)
  local roster = self.rosters[key]
  roster.members = roster.members - 1
  if roster.members == 0 then
    self.rosters[key] = nil
  end
end

---@param key string
---@return retrace.Object?
function Index:first(key)
  local roster = self.rosters[key]
  if not roster then
    return nil
  elseif not roster.is_sorted then
    self:tidy(roster, key)
  end
  while not self:holds(roster.objects[roster.first], key) do
    roster.first = roster.first + 1
  end
  return roster.objects[roster.first]
end

---@param key string
---@return retrace.Object[]
function Index:all(key)
  local roster = self.rosters[key]
  if not roster then
    return {}
  elseif not roster.is_sorted or #roster.objects > roster.members then
    self:tidy(roster, key)
  end
  return table.move(roster.objects, 1, roster.members, 1, {})
end

local index = {}

---@param slot integer
---@param tag string
---@return boolean
function index.has_tag(slot, tag)
  local tags = store.tags[slot]
  return tags and tables.index_of(tags, tag) ~= nil
end

local function has_name(slot, name)
  return store.names[slot] == name
end

---@type retrace.Index
index.names = setmetatable({ rosters = {}, matches = has_name }, Index)
---@type retrace.Index
index.tags = setmetatable({ rosters = {}, matches = index.has_tag }, Index)

---Lists a living object under its name and tags.
---@param object retrace.Object
function index.enter(object)
  local name, tags = store.names[object.slot], store.tags[object.slot]
  if name then
    index.names:add(name, object)
  end
  if tags then
    for _, tag in ipairs(tags) do
      index.tags:add(tag, object)
    end
  end
end

---The reverse, for an object that has just died or is about to change its name or tags.
---@param object retrace.Object
function index.leave(object)
  local name, tags = store.names[object.slot], store.tags[object.slot]
  if name then
    index.names:remove(name)
  end
  if tags then
    for _, tag in ipairs(tags) do
      index.tags:remove(tag)
    end
  end
end

---Changes an object's name and tags.
---@param slot integer
---@param name string|false
---@param tags string[]|false
function index.relabel(slot, name, tags)
  local object = store.objects[slot] --[[@as retrace.Object]]
  local is_alive = store.is_alive(object)
  if is_alive then
    index.leave(object)
  end
  store.names[slot], store.tags[slot] = name, tags
  if is_alive then
    index.enter(object)
  end
  store.revision = store.revision + 1
end

function index.clear()
  index.names.rosters, index.tags.rosters = {}, {}
end

return index
