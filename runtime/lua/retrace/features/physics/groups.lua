-- Collision groups. Each name that a scene's bodies use is given one bit.
local faults = require("retrace.base.faults")
local keys = require("retrace.base.keys")
local tables = require("retrace.base.tables")
local wording = require("retrace.base.wording")

local groups = {}

local LIMIT = 32

groups.ALL = 2 ^ LIMIT - 1

---@type {bits: table<string, integer>, count: integer}
groups.runtime = { bits = { default = 1 }, count = 1 }

function groups.clear()
  groups.runtime.bits, groups.runtime.count = { default = 1 }, 1
end

---The bit of a group, which is made if it is new.
---@param name string
---@return integer
function groups.claim(name)
  local runtime = groups.runtime
  local bits = runtime.bits
  if not bits[name] and runtime.count == LIMIT then
    local message = "body: the group %s is one too many; a scene can have %d groups, so reuse one"
    faults.report({ message = message:format(wording.show(name), LIMIT) })
    return bits.default
  elseif not bits[name] then
    bits[name], runtime.count = 2 ^ runtime.count, runtime.count + 1
  end
  return bits[name]
end

-- Each function on a list takes its first two names outside the loop. Most lists have no more, and
-- a loop that runs would end the trace of a script's `update`.

---@param names string[]?
function groups.claim_all(names)
  if names and names[1] then
    groups.claim(names[1])
    groups.claim(names[2] or names[1])
    for at = 3, #names do
      groups.claim(names[at])
    end
  end
end

---The bits of these groups, or of all. It makes none, so asking never changes the simulation.
---@param names string[]?
---@return integer
function groups.mask(names)
  if not names then
    return groups.ALL
  end
  local bits = groups.runtime.bits
  local mask = bit.bor(bits[names[1] or false] or 0, bits[names[2] or false] or 0)
  for at = 3, #names do
    mask = bit.bor(mask, bits[names[at]] or 0)
  end
  return mask % 2 ^ LIMIT
end

---@param list any
---@return boolean
local function is_short_list(list)
  return type(list) == "table"
    and type(rawget(list, 1)) == "string"
    and keys.count(list) == (type(rawget(list, 2)) == "string" and 2 or 1)
end

---What is wrong with a list of groups, if anything.
---@param list any
---@return string?
function groups.list_problem(list)
  if is_short_list(list) then
    return nil
  end
  local is_valid = tables.is_list(list)
  for at = 1, is_valid and #list or 0 do
    is_valid = is_valid and type(list[at]) == "string"
  end
  if not is_valid then
    return wording.expected("a list of group names", list)
  end
  return nil
end

---A field's `check` for a list of groups.
---@param list table
---@return string[]?, string?
function groups.check_list(list)
  local problem = groups.list_problem(list)
  if problem then
    return nil, problem
  end
  return list
end

return groups
