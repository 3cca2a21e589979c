-- The inspector's view of navigation: the mesh, and the paths that scripts have lately asked for.
local clock = require("retrace.core.sim.clock")
local draw = require("retrace.features.display.draw_api")
local native = require("retrace.base.native")
local navigator = require("retrace.features.nav.navigator")

local C = native.C

local PATH_TICKS = 600 -- for which a path stays in view

---The selected object's radius, else that of the latest query.
---@param selected retrace.Object?
---@return number
local function radius_to_show(selected)
  local walker = selected and selected:alive() and selected:get("walker")
  local latest = navigator.recent[#navigator.recent]
  local radius = walker and tonumber(walker.radius)
  if radius then
    return radius > 0 and radius or 0
  end
  return latest and latest.radius or 0
end

---@param cell integer
---@param pixel number
local function draw_cell(cell, pixel)
  local count = C.nav_cell(navigator.nav, cell)
  local corners, flat = C.nav_points(navigator.nav), {}
  local wall, seam =
    { color = "#3fd0c9", width = 2 * pixel }, { color = "#3fd0c930", width = pixel }
  for side = 0, count - 1 do
    local from, to = corners[side], corners[(side + 1) % count]
    flat[2 * side + 1], flat[2 * side + 2] = from.x, from.y
    draw.line(
      from.x,
      from.y,
      to.x,
      to.y,
      C.nav_side_is_wall(navigator.nav, cell, side) and wall or seam
    )
  end
  draw.polygon(flat, "#3fd0c920")
end

---@param query retrace.NavQuery
---@param pixel number
local function draw_query(query, pixel)
  local opacity = math.min(1, 1 - (clock.tick - query.tick) / PATH_TICKS)
  if opacity <= 0 then
    return
  end
  local color = query.found and "#ffd166" or "#ff6b6b"
  draw.polyline(query.points, { color = color, opacity = opacity, width = 2 * pixel })
  for _, point in ipairs(query.points) do
    draw.circle(point, 4 * pixel, { color = color, opacity = opacity })
  end
end

return {
  label = "Navigation",
  doc = "The mesh, and recent paths: gold where there was a way, and red where there was none",
  ---@param selected retrace.Object?
  ---@param pixel number
  draw = function(selected, pixel)
    if C.nav_prepare(navigator.nav, radius_to_show(selected), 0, math.huge, native.error) then
      for cell = 0, C.nav_cell_count(navigator.nav) - 1 do
        draw_cell(cell, pixel)
      end
    end
    for _, query in ipairs(navigator.recent) do
      draw_query(query, pixel)
    end
  end,
}
