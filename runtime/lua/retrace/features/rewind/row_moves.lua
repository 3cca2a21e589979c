-- How the rows of some columns are to move when instances have come and gone. The rows that stay keep
-- their order, so they move in runs, and in place.

---@class retrace.RowMoves
---@field private runs {from: integer, to: integer, length: integer}[]
---@field private old_count integer
---@field count integer how many rows there are afterwards
local RowMoves = {}
RowMoves.__index = RowMoves

---@param old_count integer
---@return retrace.RowMoves
function RowMoves.new(old_count)
  return setmetatable({ runs = {}, old_count = old_count, count = 0 }, RowMoves)
end

---The next rows are some that were there before.
---@param from integer the first of them
---@param length integer
function RowMoves:keep(from, length)
  if length > 0 and from ~= self.count + 1 then
    self.runs[#self.runs + 1] = { from = from, to = self.count + 1, length = length }
  end
  self.count = self.count + length
end

---The next row is new.
---@return integer row
function RowMoves:add()
  self.count = self.count + 1
  return self.count
end

---New rows are left with whatever was in them.
---@param column any[]
function RowMoves:apply(column)
  local runs = self.runs
  for _, run in ipairs(runs) do
    if run.to < run.from then
      table.move(column, run.from, run.from + run.length - 1, run.to)
    end
  end
  for at = #runs, 1, -1 do
    local run = runs[at]
    if run.to > run.from then
      table.move(column, run.from, run.from + run.length - 1, run.to)
    end
  end
  for row = self.old_count, self.count + 1, -1 do
    column[row] = nil
  end
end

return RowMoves
