-- Where each object came from, as a key that is the same whenever the scene is played again. Saves
-- and tweaks find objects by it.
--
-- A key is that of the object's maker, a label, and how many with that label the maker had made:
--
--   /crate#2                  the scene's second node called "crate"
--   /hero#1/sword#1           a child in a scene or a prefab
--   /level#1@17#1             the object with id 17 in that object's map
--   /level#1~#3               a body that follows from its tiles, and so is not hashed
--   /cave#1+digger:bat#4      the fourth "bat" prefab that `start` of its `digger` spawned
--   /cave#1+:bat#4            the fourth that it spawned at any other time
local guard = require("retrace.base.guard")
local native = require("retrace.base.native")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")

native.include("base/hash.h")

---What one object has made under one label.
---@class retrace.Tally
---@field stem string the keys of those objects, up to their count; empty in one that is shared
---@field count integer

local origins = {}

-- A shot that splits into shots would otherwise have a longer key in each generation.
local LONGEST_STEM = 120

-- Most nodes are the only one of their name, and share this in place of a tally.
local JUST_ONE = { stem = "", count = 1 }

-- The metatable of tallies by label that many makers share.
local SHARED = {}

-- By slot. Most keys are never asked for, so their two parts are kept apart.
---@type table<integer, string>
local stems = {}
---@type table<integer, integer>
local counts = {}

-- For a child that a recipe has made, `stems` has just the label until the key is asked for, and these
-- have the two parts of its maker's key.
---@type table<integer, string|false>
local maker_stems = {}
---@type table<integer, integer>
local maker_counts = {}

---By the maker's slot, and then by label. Slot 0 stands for the scene, the console and specs.
---@type table<integer, table<string, retrace.Tally>|false>
local tallies = { [0] = false }

---The component whose `start` is running, if any.
---@type retrace.Component|false
origins.starting = false

---While a save loads.
---@class retrace.OriginsLoading
---@field numbers table<string, integer> the spawn number that each key is to take, until it is claimed
---@field spare_number fun(): integer? one that no saved object has, for a part that is cut differently
---@field objects table<string, retrace.Object> those that have been made, by key
---@field tallies table<string, {maker: retrace.Object?, label: string}> by stem

---@type retrace.OriginsLoading|false
origins.loading = false

---@param stem string
---@param count integer
---@return string key
function origins.join(stem, count)
  return ("%s#%d"):format(stem, count)
end

---@param key string
---@return string? stem nil if it is no key
---@return integer count
function origins.split(key)
  local stem, count = key:match("^(.*)#(%d%d?%d?%d?%d?%d?%d?%d?%d?%d?)$")
  return stem, tonumber(count) --[[@as integer]]
end

---@param key string
---@return string? maker its key, unless that is the scene or has been shortened to a hash
---@return string step the label and the count
function origins.last_step(key)
  return key:match("^(.*#%d+)([/@~+][^#]*#%d+)$")
end

---@param key string the maker's
---@param label string
---@return string
function origins.stem(key, label)
  if #key > LONGEST_STEM then
    return bit.tohex(native.C.hash_bytes(0, key, #key), 16) .. label
  end
  return key .. label
end

---@param slot integer
---@return string
local function stem_of(slot)
  local maker_stem = maker_stems[slot]
  if maker_stem then
    stems[slot] = origins.stem(origins.join(maker_stem, maker_counts[slot]), stems[slot])
    maker_stems[slot] = false
  end
  return stems[slot]
end

---@param slot integer
---@return string
local function key_of(slot)
  if slot == 0 then
    return ""
  end
  return origins.join(stem_of(slot), counts[slot])
end

---A maker's tallies, to be changed.
---@param maker integer a slot
---@return table<string, retrace.Tally>
local function own_tallies(maker)
  local own = tallies[maker] or {}
  tallies[maker] = getmetatable(own) == SHARED and tables.copy(own) or own
  return tallies[maker] --[[@as table]]
end

---@param object retrace.Object one that can be read
---@return string
function origins.key(object)
  return key_of(object.slot)
end

---@param maker integer a slot
---@param label string
---@return retrace.Tally
function origins.tally(maker, label)
  local own = own_tallies(maker)
  local old = own[label]
  if not old or old.stem == "" then
    own[label] = { stem = origins.stem(key_of(maker), label), count = old and old.count or 0 }
    if origins.loading then
      origins.loading.tallies[own[label].stem] =
        { maker = store.objects[maker] or nil, label = label }
    end
  end
  return own[label]
end

---Everything that an object has made, by label.
---@param maker integer a slot
---@return table<string, retrace.Tally>|false
function origins.tallies(maker)
  return tallies[maker]
end

---The two parts of the key of the next object that is made under a label.
---@param maker integer a slot
---@param label string
---@return string stem
---@return integer count
function origins.next(maker, label)
  local tally = tallies[maker] and tallies[maker][label]
  if not tally or tally.stem == "" then
    tally = origins.tally(maker, label)
  end
  tally.count = tally.count + 1
  return tally.stem, tally.count
end

---The label of a node in a scene or a prefab.
---@param described {fields: table, prefab: string?}
---@return string
function origins.node_label(described)
  local name = described.fields.name
  if type(name) ~= "string" then
    return "/"
  elseif not (name:find("#", 1, true) or name:find("%", 1, true)) then
    return "/" .. name -- `gsub` is not compiled
  end
  return "/" .. name:gsub("[#%%]", { ["#"] = "%23", ["%"] = "%25" })
end

---The same as `next`, for a node in a scene or a prefab.
---@param maker integer a slot
---@param described {fields: table, prefab: string?}
---@return string stem
---@return integer count
function origins.next_node(maker, described)
  local label, own = origins.node_label(described), own_tallies(maker)
  if own[label] or origins.loading then
    return origins.next(maker, label)
  end
  own[label] = JUST_ONE
  return origins.stem(key_of(maker), label), 1
end

---The label of a child in a spawn that names no prefab.
origins.CHILD_LABEL = "+child"

---Counts a child ahead of time, for all the objects that will have it.
---@param planned table<string, retrace.Tally>? what this returned for the child before it
---@param label string
---@return table<string, retrace.Tally> planned
---@return integer count
function origins.plan_child(planned, label)
  planned = planned or setmetatable({}, SHARED)
  planned[label] = { stem = "", count = planned[label] and planned[label].count + 1 or 1 }
  return planned, planned[label].count
end

---Completes the key of a child that was created with its planned label in place of a stem.
---@param slot integer
---@param maker integer a slot
---@param planned table<string, retrace.Tally> for all the maker's children
function origins.set_planned(slot, maker, planned)
  maker_stems[slot], maker_counts[slot] = stem_of(maker), counts[maker]
  tallies[maker] = planned
end

---The label of what is spawned outside any `start`.
---@param prefab string?
---@return string
function origins.spawn_label(prefab)
  return "+:" .. (prefab or "")
end

---@param prefab string?
---@param label? string its `spawn_label`
---@return integer maker
---@return string label
local function spawner(prefab, label)
  local starting = origins.starting
  if starting then
    local name = getmetatable(starting).definition.name
    return starting.object.slot, "+" .. name .. ":" .. (prefab or "")
  end
  return guard.watch.slot, label or origins.spawn_label(prefab)
end

---The same as `next`, for what the running script spawns.
---@param prefab string?
---@param label? string its `spawn_label`, which saves joining that again
---@return string stem
---@return integer count
function origins.next_spawn(prefab, label)
  return origins.next(spawner(prefab, label))
end

---What `next_spawn` would give, with nothing counted.
---@param prefab string?
---@return string stem
---@return integer count
function origins.peek_spawn(prefab)
  local maker, label = spawner(prefab)
  local tally = tallies[maker] and tallies[maker][label]
  if tally and tally.stem ~= "" then
    return tally.stem, tally.count + 1
  end
  return origins.stem(key_of(maker), label), (tally and tally.count or 0) + 1
end

---@alias retrace.OriginKind "node"|"map"|"part"|"spawn"

local MOST_STEM_KINDS = 1000
local PART_MARK = ("~"):byte()
local KINDS = { ["/"] = "node", ["@"] = "map", ["~"] = "part", ["+"] = "spawn" }

---What the last step of a key is.
---@param key string
---@return retrace.OriginKind
function origins.kind(key)
  local mark = key:match("#%d+([/@~+])[^#]*#%d+$") or key:match("^%x*([/@~+])")
  return KINDS[mark] or "spawn"
end

---The kind of each stem's keys: matching a pattern is slow, and a stem serves many objects.
local stem_kinds, stem_kind_count = {}, 0

---The same as the kind of its key.
---@param slot integer
---@return retrace.OriginKind
function origins.kind_at(slot)
  local stem = stems[slot]
  if not stem_kinds[stem] then
    if stem_kind_count == MOST_STEM_KINDS then
      stem_kinds, stem_kind_count = {}, 0
    end
    stem_kinds[stem], stem_kind_count = origins.kind(key_of(slot)), stem_kind_count + 1
  end
  return stem_kinds[stem]
end

---While a save loads: the object that made this one, if that was not the scene.
---@param object retrace.Object
---@return retrace.Object? maker
---@return string label
---@return integer count
function origins.maker_of(object)
  local loading = origins.loading --[[@as retrace.OriginsLoading]]
  local tally = loading.tallies[stems[object.slot]]
  return tally and tally.maker, tally and tally.label or "", counts[object.slot]
end

---Whether the object is a part that follows from other state.
---@param slot integer
---@return boolean
function origins.is_part(slot)
  return stems[slot]:byte(-1) == PART_MARK and origins.kind_at(slot) == "part"
end

---The spawn number that an object is to take, while a save loads.
---@param loading retrace.OriginsLoading
---@param key string
---@return integer?
function origins.take_number(loading, key)
  local number = loading.numbers[key]
  if not number and origins.kind(key) == "part" then
    return loading.spare_number()
  end
  return number
end

---Gives a new object its key.
---@param slot integer
---@param stem string
---@param count integer
function origins.set(slot, stem, count)
  stems[slot], counts[slot], tallies[slot] = stem, count, false
  if maker_stems[slot] then
    maker_stems[slot] = false
  end
end

---Starts the counts again, for a new scene.
function origins.clear()
  stems, counts, tallies = {}, {}, { [0] = false }
  maker_stems, maker_counts = {}, {}
  origins.starting, origins.loading = false, false
end

return origins
