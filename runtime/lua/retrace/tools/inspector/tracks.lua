-- Chooses the ends of the slider for a number. One whose declared range is open, or far wider than its
-- value, gets a track that suits its value, and a longer one when it is let go at the end.
local origins = require("retrace.core.objects.origins")
local store = require("retrace.core.store")

local tracks = {}

local WIDEST_RANGE, LARGEST_VALUE, MOST_SLACK = 1e4, 1e9, 5
local ROUND_FACTORS = { 1, 2, 5 }

---The origin of the object that the tracks are for. A retrace during a drag makes the object anew.
---@type string?
local owner
---@type table<retrace.Field, number[]|false>
local chosen = {}

---The first of 1, 2, 5, 10, 20 and so on that is at least this.
---@param size number
---@return number
local function round_up(size)
  local power = 10 ^ math.floor(math.log10(size))
  for _, factor in ipairs(ROUND_FACTORS) do
    if size <= factor * power then
      return factor * power
    end
  end
  return 10 * power
end

---@param field retrace.Field
---@param value number
---@return number[]|false
local function fit(field, value)
  local size = math.abs(value ~= 0 and value or field.default or 0)
  local usual = math.max(size, math.abs(field.default or 0))
  if size == 0 or size > LARGEST_VALUE then
    return false
  elseif tracks.is_declared(field) and field.max - field.min <= MOST_SLACK * usual then
    return false
  end
  local far = round_up(2 * size)
  local from = math.max(value < 0 and -far or 0, field.min or -far)
  local to = math.min(far, field.max or far)
  return from < to and { from, to }
end

---@param field retrace.Field
---@return boolean
function tracks.is_declared(field)
  return field.min ~= nil and field.max ~= nil and field.max - field.min <= WIDEST_RANGE
end

---Nil if the declared range will do, or if there is no telling what size the number should be.
---@param property retrace.Property
---@param value number
---@param is_held boolean whether the mouse button is down, when no track may change
---@return number[]?
function tracks.fitted(property, value, is_held)
  local object = property.object
  local origin = object and store.is_alive(object) and origins.key(object) or nil
  if origin ~= owner then
    owner, chosen = origin, {}
  end
  local field = property.field
  local track = chosen[field]
  local suits = track and (value > track[1] or value == 0) and value < track[2]
  if track == nil or not (is_held or suits) then
    chosen[field] = fit(field, value)
  end
  return chosen[field] or nil
end

return tracks
