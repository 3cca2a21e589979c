-- Undoes a change to many modules' tables at once, as when a reload is refused.
--
-- A module that keeps something which reading a file can change makes that table with `track`, and
-- then refills it rather than replacing it.
local tables = require("retrace.base.tables")

local rollback = {}

---@type table<table, true>
local tracked = setmetatable({}, { __mode = "k" })

---Has a table's own keys put back by every save point that is made from now on.
---@generic T: table
---@param holder T
---@return T holder
function rollback.track(holder)
  tracked[holder] = true
  return holder
end

---@return fun() restore puts every tracked table back as it is now
function rollback.save_point()
  local copies = {}
  for holder in next, tracked do
    copies[holder] = tables.copy(holder)
  end
  return function()
    for holder, copy in next, copies do
      tables.refill(holder, copy)
    end
  end
end

return rollback
