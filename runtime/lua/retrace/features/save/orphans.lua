-- Keeps the keys in a save apart. An object that is made again, as when a map is changed for another,
-- has the key of the one before it, and so what it makes has the keys of what that one left behind.
local origins = require("retrace.core.objects.origins")

---The record that keeps each key: one that loading makes by itself, or else the newest.
---@param records table[]
---@return table<string, table>? keepers nil if no key is there twice
local function keepers_of(records)
  local keepers, has_twins = {}, false
  for _, record in ipairs(records) do
    local rival = keepers[record.key]
    has_twins = has_twins or rival ~= nil
    if not rival or rival.spawned or not record.spawned then
      keepers[record.key] = record
    end
  end
  return has_twins and keepers or nil
end

---@param records table[] in spawn order
return function(records)
  local keepers = keepers_of(records)
  if not keepers then
    return
  end
  -- By the way that its children's keys begin, the new key of the latest object with an old one.
  local renamed = {}
  for _, record in ipairs(records) do
    local key = record.key
    local maker, label, count = key:match("^(.*#%d+)([/@~+][^#]*)(#%d+)$")
    if not maker then
      maker, label, count = key:match("^(%x+)([/@~+][^#]*)(#%d+)$")
    end
    if not record.spawned and renamed[maker] then
      record.key = origins.stem(renamed[maker], label) .. count
    elseif keepers[key] ~= record then
      record.key = origins.join("+orphan", record.number)
    end
    renamed[origins.stem(key, "")] = record.key ~= key and record.key or nil
  end
end
