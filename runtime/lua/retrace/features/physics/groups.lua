-- Collision groups. Each name that a scene's bodies use is given one bit.
local faults = require("retrace.base.faults")
local tables = require("retrace.base.tables")
local wording = require("retrace.base.wording")

local groups = {}

local LIMIT = 32

groups.ALL = 2 ^ LIMIT - 1

local bits, count = { default = 1 }, 1

function groups.clear()
  bits, count = { default = 1 }, 1
end

---The bit of a group, which is made if it is new.
---@param name string
---@return integer
function groups.claim(name)
  if not bits[name] and count == LIMIT then
    local message = "body: the group %s is one too many; a scene can have %d groups, so reuse one"
    faults.report({ message = message:format(wording.show(name), LIMIT) })
    return bits.default
  elseif not bits[name] then
    bits[name], count = 2 ^ count, count + 1
  end
  return bits[name]
end

---The bits of these groups, or of all. It makes none, so asking never changes the simulation.
---@param names string[]?
---@return integer
function groups.mask(names)
  if not names then
    return groups.ALL
  end
  local mask = 0
  for _, name in ipairs(names) do
    mask = bit.bor(mask, bits[name] or 0)
  end
  return mask % 2 ^ LIMIT
end

---What is wrong with a list of groups, if anything.
---@param list any
---@return string?
function groups.list_problem(list)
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
