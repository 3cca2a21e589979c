-- When the next keyframe is due.
--
-- They are spaced by how long ticks take rather than by how many there are. So any tick is a short
-- replay from the keyframe before it, and taking them costs a small share of the run.
local tables = require("retrace.base.tables")

-- Ticks must take this many times as long as a keyframe does. Keyframes that are
-- felt as hitches are rarer still, in proportion.
local TICKS_PER_KEYFRAME_COST, HITCH_SECONDS = 12, 0.025

-- About what the collector will later spend on what a keyframe keeps in Lua's heap.
local SECONDS_A_LUA_BYTE = 1e-9

local KEPT_COSTS = 9

---@class retrace.KeyframePace
---@field costs number[] of the last few keyframes, in seconds
---@field least_seconds number
local Pace = {}
Pace.__index = Pace

---@return retrace.KeyframePace
function Pace.new()
  return setmetatable({ costs = {}, least_seconds = 0 }, Pace)
end

---The median counts. The first of a scene, or one that was interrupted, must not leave a long gap.
---@param costs number[]
---@param cost number
---@return number usual
local function add_cost(costs, cost)
  table.insert(costs, 1, cost)
  costs[KEPT_COSTS + 1] = nil
  local sorted = tables.copy(costs)
  table.sort(sorted)
  return #sorted > 1 and sorted[math.ceil(#sorted / 2)] or 0
end

---Notes what a keyframe has cost.
---@param seconds number
---@param lua_bytes number what it keeps in Lua's heap
function Pace:note(seconds, lua_bytes)
  local usual = add_cost(self.costs, seconds + lua_bytes * SECONDS_A_LUA_BYTE)
  local factor = TICKS_PER_KEYFRAME_COST * math.max(1, usual / HITCH_SECONDS)
  self.least_seconds = factor * usual
end

---@param seconds number what the ticks since the last keyframe have taken
---@return boolean
function Pace:is_due(seconds)
  return seconds >= self.least_seconds
end

return Pace
