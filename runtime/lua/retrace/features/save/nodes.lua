-- Tells a scene's nodes apart across edits of its file, where several have one name or none.
--
-- A save notes what is written for each such node. On loading, a node is paired with the saved one
-- that had the same written, and failing that by order. It then takes that one's key.
--
-- A node that a designer has moved or renamed during play still has the key of its old place. A save
-- gives it the key of its new one, where loading will look for it. So it does for the children of a
-- spawned prefab whose file has been edited.
local document = require("retrace.scene.document")
local keys = require("retrace.base.keys")
local origins = require("retrace.core.objects.origins")
local outline = require("retrace.scene.outline")
local store = require("retrace.core.store")

local nodes = {}

---@param entry retrace.Entry
---@return string # its prefab and components, and then after "@" its position
local function signature(entry)
  local base = entry.base
  local place = base.fields.position
  local parts = table.concat(keys.sorted(base.components), " ")
  local where = place and ("%.7g,%.7g,%.7g"):format(place.x, place.y, place.z) or ""
  return ("%s:%s@%s"):format(base.prefab or "", parts, where)
end

---@param entries retrace.Entry[]
---@return table<string, retrace.Entry[]>
local function by_label(entries)
  local groups = {}
  for _, entry in ipairs(entries) do
    local label = origins.node_label(entry.base)
    groups[label] = groups[label] or {}
    table.insert(groups[label], entry)
  end
  return groups
end

---Whether siblings with one label have the keys of their place, in order.
---@param entries retrace.Entry[]
---@param stem string
---@return boolean
local function have_keys_of(entries, stem)
  local last = 0
  for _, entry in ipairs(entries) do
    local own, count = origins.split(entry.key or "")
    if own ~= stem or count <= last then
      return false
    end
    last = count
  end
  return true
end

---What a save says of the running scene's nodes.
---@class retrace.NodeListing
---@field signatures table<string, string> by the key in the save
---@field keys table<retrace.Entry, string> in the save
---@field by_live_key table<string, string> the same, by the key that each has in the world
---@field has_moves? boolean whether any of the two differ

---@param listing retrace.NodeListing
---@param owner retrace.Document|retrace.Entry
---@param owners_key string
local function list_children(listing, owner, owners_key)
  for label, entries in pairs(by_label(outline.present(owner))) do
    local stem = origins.stem(owners_key, label)
    local is_in_place = have_keys_of(entries, stem)
    for at, entry in ipairs(entries) do
      if entry.key then
        local key = is_in_place and entry.key or origins.join(stem, at)
        listing.signatures[key], listing.keys[entry] = signature(entry), key
        listing.by_live_key[entry.key] = key
        listing.has_moves = listing.has_moves or not is_in_place
        if document.children_of(entry)[1] then
          list_children(listing, entry, key)
        end
      end
    end
  end
end

---@return retrace.NodeListing
function nodes.list()
  local scene = document.current --[[@as retrace.Document]]
  local listing = { signatures = {}, keys = {}, by_live_key = {}, has_moves = scene.has_rebased }
  list_children(listing, scene, "")
  return listing
end

---@param listing retrace.NodeListing
---@param key string
---@return string # with the node that it leads back to at its new place
local function follow_maker(listing, key)
  local maker, step = origins.last_step(key)
  return listing.by_live_key[key]
    or maker and origins.stem(follow_maker(listing, maker), step)
    or key
end

---Gives the children of something that was spawned the keys that spawning it now would.
---@param listing retrace.NodeListing
---@param owner retrace.Entry
---@param owners_key string
local function list_spawned_children(listing, owner, owners_key)
  for label, entries in pairs(by_label(document.children_of(owner))) do
    for at, entry in ipairs(entries) do
      if entry.object and store.is_alive(entry.object) then
        listing.keys[entry] = origins.join(origins.stem(owners_key, label), at)
        listing.by_live_key[origins.key(entry.object)] = listing.keys[entry]
      end
    end
  end
end

---The key that an object has in the save. Ask for each in spawn order.
---@param listing retrace.NodeListing
---@param object retrace.Object
---@return string
function nodes.key_for(listing, object)
  local entry = store.entries[object.slot]
  local key = listing.keys[entry]
  if not listing.has_moves then
    return key or origins.key(object)
  elseif not key then
    key = follow_maker(listing, origins.key(object))
    if listing.signatures[key] then -- its maker is gone, and another has its place
      key = origins.join("+orphan", object.spawn_number)
    end
  end
  if entry and not entry.is_in_scene then
    list_spawned_children(listing, entry, key)
  end
  return key
end

---@alias retrace.SavedNode {count: integer, signature: string}

---@param signatures table<any, any>
---@return table<string, retrace.SavedNode[]> by_stem each in order
local function group(signatures)
  local by_stem = {}
  for key, text in pairs(signatures) do
    local stem, count = origins.split(tostring(key))
    if stem and type(text) == "string" then
      by_stem[stem] = by_stem[stem] or {}
      table.insert(by_stem[stem], { count = count, signature = text })
    end
  end
  for _, list in pairs(by_stem) do
    table.sort(list, function(a, b)
      return a.count < b.count
    end)
  end
  return by_stem
end

---Pairs the entries that have no count yet with the saved nodes that are left, where both match.
---@param entries retrace.Entry[]
---@param saved retrace.SavedNode[]
---@param pattern string the part of a signature that must be the same
---@return retrace.SavedNode[] left
local function pair_by(entries, saved, pattern)
  local waiting, taken = {}, {}
  for at = #saved, 1, -1 do
    local part = saved[at].signature:match(pattern) or ""
    waiting[part] = waiting[part] or {}
    table.insert(waiting[part], saved[at])
  end
  for _, entry in ipairs(entries) do
    local candidates = not entry.saved_count and waiting[signature(entry):match(pattern)]
    local node = candidates and table.remove(candidates)
    if node then
      entry.saved_count, taken[node.count] = node.count, true
    end
  end
  local left = {}
  for _, node in ipairs(saved) do
    left[#left + 1] = not taken[node.count] and node or nil
  end
  return left
end

---@param entries retrace.Entry[] siblings with one label
---@param saved retrace.SavedNode[]
---@param is_named boolean
local function pair(entries, saved, is_named)
  local highest = saved[1] and saved[#saved].count or 0
  local present = {}
  for _, entry in ipairs(entries) do
    entry.saved_count = nil
    if not entry.deleted then
      table.insert(present, entry)
    end
  end
  -- One that a designer has deleted keeps its place in the order, if the save is from before that.
  local wanting = #saved > #present and entries or present
  local left = pair_by(wanting, pair_by(wanting, saved, ".*"), "^[^@]*")
  if is_named then
    pair_by(wanting, left, "")
  end
  for _, entry in ipairs(entries) do
    if not entry.saved_count then
      highest = highest + 1
      entry.saved_count = highest
    end
  end
end

---@param owner retrace.Document|retrace.Entry
---@param key string the owner's
---@param by_stem table<string, retrace.SavedNode[]>
local function pair_children(owner, key, by_stem)
  for label, entries in pairs(by_label(owner.children)) do
    local stem = origins.stem(key, label)
    pair(entries, by_stem[stem] or {}, label ~= "/")
    for _, entry in ipairs(entries) do
      pair_children(entry, origins.join(stem, entry.saved_count), by_stem)
    end
  end
end

---Has each node of a scene that is about to start take its key in a save.
---@param scene retrace.Document
---@param signatures table as `list` gave them
function nodes.adopt_keys(scene, signatures)
  pair_children(scene, "", group(signatures))
end

return nodes
