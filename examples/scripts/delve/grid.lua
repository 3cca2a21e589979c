-- A rectangle of one-letter cells, counted from 0. Each row is a string, which keeps saves small.

---@class delve.Grid
---@field rows string[]
---@field outside string what lies beyond its edges
local Grid = {}
Grid.__index = Grid

---@param columns integer
---@param rows integer
---@param letter string
---@param outside? string
---@return delve.Grid
function Grid.new(columns, rows, letter, outside)
  local grid = setmetatable({ rows = {}, outside = outside or letter }, Grid)
  for row = 1, rows do
    grid.rows[row] = letter:rep(columns)
  end
  return grid
end

---@param column integer
---@param row integer
---@return string
function Grid:get(column, row)
  local line = self.rows[row + 1]
  if not line or column < 0 or column >= #line then
    return self.outside
  end
  return line:sub(column + 1, column + 1)
end

---Writes letters along a row. They must all fit.
---@param column integer
---@param row integer
---@param letters string
function Grid:set(column, row, letters)
  local line = self.rows[row + 1]
  self.rows[row + 1] = line:sub(1, column) .. letters .. line:sub(column + #letters + 1)
end

---@param box delve.Box
---@param letter string
function Grid:fill(box, letter)
  for row = box.row, box.row + box.rows - 1 do
    self:set(box.column, row, letter:rep(box.columns))
  end
end

return Grid
