-- Icons as strokes and filled polygons: flat lists of x, y on a grid from -8 to 8.

local function arc(x, y, radius, from, to)
  local points = {}
  for i = 0, 14 do
    local angle = math.rad(from + (to - from) * i / 14)
    points[#points + 1] = x + radius * math.cos(angle)
    points[#points + 1] = y + radius * math.sin(angle)
  end
  return points
end

local function mirrored(icon)
  local result = {}
  for part, figures in next, icon do
    result[part] = {}
    for i, points in ipairs(figures) do
      result[part][i] = {}
      for j, value in ipairs(points) do
        result[part][i][j] = j % 2 == 1 and -value or value
      end
    end
  end
  return result
end

local function bar(left, right)
  return { left, -5.5, right, -5.5, right, 5.5, left, 5.5 }
end

-- stylua: ignore
---@type table<string, { strokes: number[][]?, fills: number[][]? }>
local icons = {
  check = { strokes = { { -4.5, 0, -1.5, 3.5, 4.5, -3.5 } } },
  close = { strokes = { { -4, -4, 4, 4 }, { -4, 4, 4, -4 } } },
  plus = { strokes = { { -5, 0, 5, 0 }, { 0, -5, 0, 5 } } },
  minus = { strokes = { { -5, 0, 5, 0 } } },
  up = { strokes = { { -4, 2, 0, -2, 4, 2 } } },
  down = { strokes = { { -4, -2, 0, 2, 4, -2 } } },
  right = { strokes = { { -2, -4, 2, 0, -2, 4 } } },
  play = { fills = { { -4, -6, 6, 0, -4, 6 } } },
  pause = { fills = { bar(-4.5, -1.5), bar(1.5, 4.5) } },
  step = { fills = { { -5, -5.5, 3, 0, -5, 5.5 }, bar(3, 5) } },
  restart = { strokes = { arc(0, 0, 5.5, 215, 520), { -5.2, -6.5, -5.2, -2.4, -1.2, -2.4 } } },
  undo = { strokes = { { -2, -6, -6, -2.5, -2, 1 }, { -6, -2.5, 2, -2.5 }, arc(2, 1.5, 4, -90, 90),
    { 2, 5.5, -2, 5.5 } } },
  save = { strokes = { { 0, -6, 0, 2 }, { -3.5, -1.5, 0, 2, 3.5, -1.5 },
    { -6, 2, -6, 6, 6, 6, 6, 2 } } },
  copy = { strokes = { { -2, -2, 6, -2, 6, 6, -2, 6, -2, -2 }, { -6, 3, -6, -6, 3, -6 } } },
  trash = { strokes = { { -6, -4, 6, -4 }, { -2, -6.5, 2, -6.5 }, { -4.5, -4, -3.5, 6, 3.5, 6, 4.5, -4 } } },
  more = { strokes = { arc(0, -4.5, 0.5, 0, 360), arc(0, 0, 0.5, 0, 360), arc(0, 4.5, 0.5, 0, 360) } },
  pencil = { strokes = { { -5.5, 5.5, -4.5, 1.5, 3, -6, 6, -3, -1.5, 4.5, -5.5, 5.5 } } },
  grid = { strokes = { { -6, -2.5, 6, -2.5 }, { -6, 2.5, 6, 2.5 }, { -2.5, -6, -2.5, 6 }, { 2.5, -6, 2.5, 6 } } },
  cube = { strokes = { { 0, -6.5, 6, -3.2, 6, 3.2, 0, 6.5, -6, 3.2, -6, -3.2, 0, -6.5 },
    { -6, -3.2, 0, 0, 6, -3.2 }, { 0, 0, 0, 6.5 } } },
  search = { strokes = { arc(-1.5, -1.5, 4.2, 0, 360), { 1.8, 1.8, 5.5, 5.5 } } },
  target = { strokes = { arc(0, 0, 4.5, 0, 360), { 0, -7, 0, -3 }, { 0, 3, 0, 7 }, { -7, 0, -3, 0 },
    { 3, 0, 7, 0 } } },
}
icons.left = mirrored(icons.right)
icons.step_back = mirrored(icons.step)
icons.redo = mirrored(icons.undo)

return icons
