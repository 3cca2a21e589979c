-- Tells the development warnings which tables are saved and rewound after all.
local digest = require("retrace.core.digest")
local holders = require("retrace.core.holders")

local function ignore() end

---Whether declared or shared state leads to the table.
---@param wanted table
---@return boolean
return function(wanted)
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
  local is_met = digest.has_met(wanted)
  digest.forget()
  return is_met
end
