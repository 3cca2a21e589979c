-- A small form of the entries (scene/document.lua) that a large scene has most of: those at its top
-- that list no children.
--
-- Play seldom looks at an object's description again. So once the object is made, its entry keeps only
-- the values, in one list, and makes the description anew if it is asked for `base`. To its users it is
-- an entry like any other.
local description = require("retrace.scene.description")
local keys = require("retrace.base.keys")
local new_table = require("table.new")
local prefabs = require("retrace.scene.prefabs")
local registry = require("retrace.core.objects.registry")
local unrolled = require("retrace.base.unrolled")

local packing = {}

-- The places in the list. An empty one holds false. INDEX is false once the entry keeps its `base` for
-- good. From FIELDS on come the fields, spread, and then the components, spread or whole.
local UNDER, OBJECT, KEY, BASE, INDEX, FIELDS = 1, 2, 3, 4, 5, 6
local PLACES = { object = OBJECT, key = KEY, base = BASE }

local NO_PREFAB = {}

-- A record that is spread is its sorted keys, a list which others share, and then its values. No record
-- that is kept whole has a key of 1, so the two can be told apart.

---The list that is being written, before its length is known.
local draft, length = {}, 0

---@param value any
local function put(value)
  length = length + 1
  draft[length] = value
end

local put_values = unrolled.record(function(_, value)
  put(value)
end)

---@param record table<string, any>
local function spread(record)
  if keys.count(record) == 0 then
    put(record)
  else
    put(keys.sorted(record))
    put_values(record)
  end
end

-- Objects share a core component's values by its very table of properties.
local put_components = unrolled.record(function(name, properties)
  if registry.core[name] then
    put(properties)
  else
    spread(properties)
  end
end)

---@param components table<string, table|false>
local function spread_components(components)
  if description.is_common(components) or keys.count(components) == 0 then
    put(components)
  else
    put(keys.sorted(components))
    put_components(components)
  end
end

---Reads a record back.
---@param entry any[]
---@param at integer
---@param holds_records? boolean
---@return table record
---@return integer next_at
local function gather(entry, at, holds_records)
  local names = entry[at]
  at = at + 1
  if names[1] == nil then
    return names, at
  end
  local record = new_table(0, #names)
  for _, name in ipairs(names) do
    if holds_records then
      record[name], at = gather(entry, at)
    else
      record[name], at = entry[at], at + 1
    end
  end
  return record, at
end

---@param entry any[]
---@return retrace.Description
local function unpack_base(entry)
  local under = entry[UNDER]
  local fields, at = gather(entry, FIELDS)
  local written = description.childless(fields, (gather(entry, at, true)), under.loaded_as)
  written.index, entry[INDEX] = entry[INDEX], false
  return under == NO_PREFAB and written or prefabs.merge(under, written)
end

local PackedEntry = {}

function PackedEntry.__index(entry, key)
  local place = PLACES[key]
  if place == BASE and not entry[BASE] then
    entry[BASE] = unpack_base(entry)
  elseif key == "children" then
    entry.children = {}
    return entry.children
  end
  return place and entry[place] or key == "is_in_scene" or nil
end

function PackedEntry.__newindex(entry, key, value)
  if key == "base" then
    entry[UNDER], entry[INDEX] = false, false
  elseif key == "is_in_scene" then
    value = value or false
  end
  if PLACES[key] then
    entry[PLACES[key]] = value or false
  else
    rawset(entry, key, value)
  end
end

---An entry that `pack` can shrink, for a description at the top of a scene.
---@param base retrace.Description
---@return retrace.Entry? # nil if it lists children, since they would keep their part of it
function packing.new_entry(base)
  local written = base.written or base
  if written.children then
    return nil
  end
  draft[UNDER], draft[OBJECT], draft[KEY] = base.under or NO_PREFAB, false, false
  draft[BASE], draft[INDEX], length = base, written.index, INDEX
  spread(written.fields)
  spread_components(written.components)
  local entry = new_table(length, 0)
  for at = 1, length do
    entry[at], draft[at] = draft[at], false
  end
  return (setmetatable(entry, PackedEntry))
end

---Lets go of the description of an entry that has just made its object. Others are left alone.
---@param entry any
function packing.pack(entry)
  if getmetatable(entry) == PackedEntry and entry[INDEX] then
    entry[BASE] = false
  end
end

return packing
