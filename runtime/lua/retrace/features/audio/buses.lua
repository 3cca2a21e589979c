-- Buses: named groups of sounds that are turned down or paused together. Each feeds into another,
-- and in the end into "master".
local modules = require("retrace.project.modules")
local rollback = require("retrace.base.rollback")
local state = require("retrace.core.sim.state")
local tables = require("retrace.base.tables")

---@class retrace.Bus
---@field parent? string
---@field volume number
---@field is_paused boolean

local buses = {}

---What a file sets as it loads is not played again by a retrace, and so is kept here for good.
---@type table<string, retrace.Bus>
buses.declared = rollback.track({
  master = { volume = 1, is_paused = false },
  effects = { parent = "master", volume = 1, is_paused = false },
  music = { parent = "master", volume = 1, is_paused = false },
})

---What play has changed, by bus. A rewind must not undo the player's choice of volume.
buses.state_table = state.new("buses", {}, {
  outlives_scenes = true,
  is_timeless = true,
  is_saved = false,
  hashed = function()
    return true
  end,
})

---@type table<string, table>
local changes = buses.state_table.values

---@param name string
---@param key "volume"|"is_paused"
---@return any
function buses.get(name, key)
  local changed = changes[name] and changes[name][key]
  if changed == nil then
    return buses.declared[name][key]
  end
  return changed
end

---@param name string
---@param key "volume"|"is_paused"
---@param value any
function buses.set(name, key, value)
  if modules.is_loading() then
    buses.declared[name] = tables.copy(buses.declared[name], { [key] = value })
  else
    changes[name] = changes[name] or {}
    changes[name][key] = value
  end
end

---@return table<string, number> volumes that play has set, by bus
function buses.changed_volumes()
  local volumes = {}
  for name, changed in next, changes do
    volumes[name] = changed.volume
  end
  return volumes
end

---What a bus and those that it feeds do to a sound.
---@param name string?
---@return number gain
---@return boolean is_paused
function buses.effect_of(name)
  local gain, is_paused = 1, false
  while name and buses.declared[name] do
    gain = gain * buses.get(name, "volume")
    is_paused = is_paused or buses.get(name, "is_paused")
    name = buses.declared[name].parent
  end
  return gain, is_paused
end

return buses
