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
local unrolled = require("retrace.base.unrolled")

local packing = {}

-- The places in the list. An empty one holds false. The fields' values follow, in the order of NAMES.
local UNDER, OBJECT, KEY, BASE, NAMES, COMPONENTS, INDEX = 1, 2, 3, 4, 5, 6, 7
local PLACES = { object = OBJECT, key = KEY, base = BASE }

local NO_PREFAB = {}
-- In place of the names, for an entry that has been given another description, and keeps it whole.
local KEPT = {}

---@param entry any[]
---@return retrace.Description
local function unpack_base(entry)
  local names, under = entry[NAMES], entry[UNDER]
  local values = new_table(0, #names)
  for at, name in ipairs(names) do
    values[name] = entry[INDEX + at]
  end
  local written = description.childless(values, entry[COMPONENTS], under.loaded_as)
  written.index = entry[INDEX]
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
    entry[UNDER], entry[NAMES] = false, KEPT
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
  local entry = new_table(INDEX + keys.count(written.fields), 0)
  entry[UNDER], entry[OBJECT], entry[KEY], entry[BASE] = false, false, false, base
  entry[NAMES] = false
  return (setmetatable(entry, PackedEntry))
end

local keep_values = unrolled.list(function(name, at, entry, values)
  rawset(entry, INDEX + at, values[name])
end)

---Lets go of the description of an entry that has just made its first object. Others are left alone.
---@param entry retrace.Entry
function packing.pack(entry)
  local list = entry --[[@as any[] ]]
  if getmetatable(list) ~= PackedEntry or list[NAMES] then
    return
  end
  local base = list[BASE]
  local written = base.written or base
  list[UNDER], list[BASE], list[NAMES] = base.under or NO_PREFAB, false, keys.sorted(written.fields)
  rawset(list, COMPONENTS, written.components)
  rawset(list, INDEX, written.index)
  keep_values(list[NAMES], list, written.fields)
end

return packing
