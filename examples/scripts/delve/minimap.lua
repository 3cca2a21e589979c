-- The chart in the corner, with one pixel for each cell that has been seen.
local Terrain = require("delve.terrain")
local generator = require("delve.generator")
local look = require("delve.look")
local rt = require("retrace")

local COLORS =
  { ["[.:]+"] = "#6f6f8e", ["%^+"] = "#c09c7f", ["O+"] = "#261f38", ["%*+"] = "#286b9e" }
local MARKERS = { { "stairs", look.ICE }, { "chest", look.GOLD }, { "enemy", look.RED } }

---@param terrain delve.Terrain
local function draw_markers(terrain)
  for _, marker in ipairs(MARKERS) do
    for _, object in ipairs(rt.tagged(marker[1])) do
      local column, row = Terrain.cell(object)
      if terrain.chart:get(column, row) ~= " " then
        local size = marker[1] == "enemy" and 1 or 2
        rt.draw.rect(column, row, size, size, marker[2])
      end
    end
  end
  for _, hero in ipairs(rt.tagged("hero")) do
    local column, row = Terrain.cell(hero)
    rt.draw.rect(column, row - 1, 2, 2, look.PAPER)
  end
end

---@param right number
---@param top number
return function(right, top)
  local terrain = Terrain.find()
  rt.draw.push(right - generator.COLUMNS, top)
  rt.draw.rect(
    0,
    0,
    generator.COLUMNS,
    generator.ROWS,
    { color = "#140f1f70", outline = "#6f6f8e50" }
  )
  for row, line in ipairs(terrain.chart.rows) do
    for cells, color in pairs(COLORS) do
      local first, last = line:find(cells)
      while first do
        rt.draw.rect(first - 1, row - 1, last - first + 1, 1, color)
        first, last = line:find(cells, last + 1)
      end
    end
  end
  draw_markers(terrain)
  rt.draw.pop()
end
