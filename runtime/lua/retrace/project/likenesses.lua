-- Digests by which a table can be known again in another process, wherever a script has put it.
local language = require("retrace.base.language")
local own_data = require("retrace.project.own_data")

local next = language.interpret_this_file()

local LEVELS = 3

---Each covers a table's data, and that of the given tables in it for a few levels.
---@param made table<table, any> the tables, as keys
---@return table<table, number>
return function(made)
  local digests = {}
  for _ = 1, LEVELS do
    local deeper = {}
    for source in next, made do
      local flat = {}
      for key, item in next, source do
        flat[key] = type(item) == "table" and digests[item] or item
      end
      deeper[source] = own_data(flat)
    end
    digests = deeper
  end
  return digests
end
