-- Says which script's top level made a table or function, going by when it was made.
local keys = require("retrace.base.keys")

local makers = {}

---The old tables that have taken the place of a reloaded script's, with that script's file.
---@type table<table, string?>
local adopted = setmetatable({}, { __mode = "k" })

---Whether the value was made while the module loaded, by it or by one that it required.
---@param module retrace.Module
---@param value table|function
---@return boolean
local function was_loading(module, value)
  local made = keys.creation_number(value)
  return made < module.last_made and made > keys.creation_number(module)
end

---@param modules table<string, retrace.Module>
---@param value table|function
---@return string? file
function makers.file_of(modules, value)
  local innermost, file = 0, nil
  for _, module in pairs(modules) do
    if was_loading(module, value) and keys.creation_number(module) > innermost then
      innermost, file = keys.creation_number(module), module.file
    end
  end
  return adopted[value] or file
end

---A reload has put the contents of a new table into an old one.
---@param modules table<string, retrace.Module>
---@param old table
---@param new table
function makers.note_refill(modules, old, new)
  adopted[old] = makers.file_of(modules, new)
end

return makers
