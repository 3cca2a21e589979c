-- Finds the objects of a save's records by their origins, and gives them their old spawn numbers.
local baseline = require("retrace.features.save.baseline")
local lifecycle = require("retrace.core.objects.lifecycle")
local native = require("retrace.base.native")
local numbers = require("retrace.base.numbers")
local origins = require("retrace.core.objects.origins")
local store = require("retrace.core.store")

---@class retrace.OriginFinder: retrace.Finder
---@field private contents table
local Finder = { is_exact = true }
Finder.__index = Finder

local NOTHING = {}

---Begins before the scene has objects: from now on, each one that is made takes its saved number.
---@param contents table
---@return retrace.OriginFinder
function Finder.begin(contents)
  local saved_numbers, is_taken, spare = {}, {}, 0
  for _, record in ipairs(contents.objects) do
    saved_numbers[record.key] = record.number
    -- A map's body that has lost its key is made again under another, and needs a number.
    is_taken[record.number] = record.components ~= nil or origins.kind(record.key) == "part"
  end
  local function spare_number()
    repeat
      spare = spare + 1
    until not is_taken[spare]
    return spare <= contents.spawn_count and spare or nil
  end
  origins.loading =
    { numbers = saved_numbers, spare_number = spare_number, objects = {}, tallies = {} }
  store.world.spawn_count = contents.spawn_count or 0
  return setmetatable({ contents = contents }, Finder)
end

---An object that `start` has spawned from another prefab than it did then, or has destroyed again,
---is not the saved one. It makes way for that.
---@param record table
---@return retrace.Object?
function Finder:find(record)
  local loading = origins.loading --[[@as retrace.OriginsLoading]]
  local object = loading.objects[record.key]
  loading.numbers[record.key] = nil
  if not record.components then -- a part, which may have been cut differently this time
    return object or store.Object(0, 1, record.number)
  elseif object and store.is_alive(object) then
    if not record.spawned or store.prefab_of(object.slot) == record.prefab then
      return object
    end
    lifecycle.unspawn(object)
  end
  if object then
    lifecycle.finish_destruction()
  end
  loading.numbers[record.key] = record.number
  return nil
end

---@param record table
function Finder:made(_, record)
  local loading = origins.loading --[[@as retrace.OriginsLoading]]
  loading.numbers[record.key] = nil
end

---@param slot integer
---@param saved any how many it had made under each label
local function restore_tallies(slot, saved)
  for label, count in pairs(type(saved) == "table" and saved or NOTHING) do
    if type(label) == "string" and label ~= "~" and numbers.is_finite(count) and count < 1e9 then
      origins.tally(slot, label).count = math.floor(count)
    end
  end
end

---Whether an object that no record has claimed is new to the game, rather than gone from the save.
---@private
---@param object retrace.Object
---@param claimed table<retrace.Object, table>
---@param is_kept table<retrace.Object, boolean> what is known of earlier objects
---@return boolean
function Finder:is_new(object, claimed, is_kept)
  local key = origins.key(object)
  local kind = origins.kind_at(object.slot)
  local maker, label, count = origins.maker_of(object)
  local record = maker and claimed[maker]
  if kind == "part" and baseline.is_derived(object) then
    return true
  elseif (self.contents.nodes or NOTHING)[key] then
    return false
  elseif not record then
    return not maker or is_kept[maker] or false
  end
  local entry = store.entries[object.slot]
  if entry and entry.is_in_scene then
    return true -- the save lists the scene's nodes, and this is not among them
  end
  local made = type(record.made) == "table" and record.made[label]
  return kind ~= "spawn" and not (type(made) == "number" and count <= made)
end

---@param claimed table<retrace.Object, table>
---@return retrace.Object[]
function Finder:unwanted(claimed)
  local unwanted, is_kept = {}, {}
  for _, object in ipairs(store.all()) do
    is_kept[object] = claimed[object] ~= nil or self:is_new(object, claimed, is_kept)
    if not is_kept[object] then
      table.insert(unwanted, object)
    elseif claimed[object] and claimed[object].made then
      restore_tallies(object.slot, claimed[object].made)
    end
  end
  restore_tallies(0, self.contents.made)
  return unwanted
end

---The numbers of what has been taken away again are free.
function Finder:finish()
  origins.loading = false
  local order = native.C.world_in_spawn_order(store.world)
  local last = order.count > 0 and tonumber(store.spawn_numbers[order.slots[order.count - 1]]) or 0
  store.world.spawn_count = math.max(self.contents.spawn_count or 0, last)
end

return Finder
