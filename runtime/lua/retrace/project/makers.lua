-- Says which script's top level made a table or function, going by when it was made.
local keys = require("retrace.base.keys")

local makers = {}

---The old tables that have taken the place of a reloaded script's, with that script's file.
---@type table<table, string?>
local adopted = setmetatable({}, { __mode = "k" })

---@param modules table<string, retrace.Module>
---@param value table|function
---@return string? file
function makers.file_of(modules, value)
  local made, innermost, file = keys.creation_number(value), 0, nil
  for _, module in pairs(modules) do
    local began = made < module.last_made and keys.creation_number(module)
    if began and began < made and began > innermost then
      innermost, file = began, module.file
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
