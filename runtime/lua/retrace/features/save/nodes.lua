-- Tells a scene's nodes apart across edits of its file, where several have one name or none.
--
-- A save notes what is written for each such node. On loading, a node is paired with the saved one
-- that had the same written, and failing that by order. It then takes that one's key.
local document = require("retrace.scene.document")
local origins = require("retrace.core.objects.origins")
local tables = require("retrace.base.tables")

local nodes = {}

---@param entry retrace.Entry
---@return string # its prefab and components, and then after "@" its position
local function signature(entry)
  local base = entry.base
  local place = base.fields.position
  local parts = table.concat(tables.keys(base.components), " ")
  local where = place and ("%.7g,%.7g,%.7g"):format(place.x, place.y, place.z) or ""
  return ("%s:%s@%s"):format(base.prefab or "", parts, where)
end

---The signature of each node of the running scene, by its key.
---@return table<string, string>
function nodes.describe()
  local signatures = {}
  document.each_entry(document.current --[[@as retrace.Document]], function(entry)
    if entry.key and not entry.deleted then
      signatures[entry.key] = signature(entry)
    end
  end)
  return signatures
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
  local left = pair_by(entries, pair_by(entries, saved, ".*"), "^[^@]*")
  if is_named then
    pair_by(entries, left, "")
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
  local by_label = {}
  for _, entry in ipairs(owner.children) do
    local label = origins.node_label(entry.base)
    by_label[label] = by_label[label] or {}
    table.insert(by_label[label], entry)
    entry.saved_count = nil
  end
  for label, entries in pairs(by_label) do
    local stem = origins.stem(key, label)
    pair(entries, by_stem[stem] or {}, label ~= "/")
    for _, entry in ipairs(entries) do
      pair_children(entry, origins.join(stem, entry.saved_count), by_stem)
    end
  end
end

---Has each node of a scene that is about to start take its key in a save.
---@param scene retrace.Document
---@param signatures table what `describe` gave
function nodes.adopt_keys(scene, signatures)
  pair_children(scene, "", group(signatures))
end

return nodes
