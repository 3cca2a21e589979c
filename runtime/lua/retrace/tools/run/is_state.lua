-- Tells the development warnings which tables are saved and rewound after all.
local digest = require("retrace.core.digest")
local holders = require("retrace.core.holders")
local values = require("retrace.core.schema.values")

local function ignore() end

---@param wanted table
---@param levels integer
---@return boolean
local function has_met(wanted, levels)
  if digest.has_met(wanted) then
    return true
  end
  for _, item in pairs(levels > 0 and wanted or {}) do
    if values.has_contents(item) and has_met(item, levels - 1) then
      return true
    end
  end
  return false
end

---Whether declared or shared state leads to the table.
---@param wanted table
---@param levels? integer or to one that is this far into it
---@return boolean
return function(wanted, levels)
  digest.forget()
  holders.each({
    object = ignore,
    component = function(definition, held)
      for _, field in ipairs(definition.core and {} or definition.schema.fields) do
        digest.add(rawget(held, field.name))
      end
    end,
    part = ignore,
    shared = function(_, declared)
      digest.add(declared.values)
    end,
  })
  local is_met = has_met(wanted, levels or 0)
  digest.forget()
  return is_met
end
