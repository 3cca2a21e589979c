local workload = dofile("tests/bench/laser/scripts/workload.lua")

local RANGE, HALF = workload.RAY_RANGE, workload.MIRROR_LENGTH / 2

local nearest, nearest_x, nearest_y

-- Returning the fraction clips the ray, so the last call is for the nearest mirror.
local function on_hit(_, _, _, normal_x, normal_y, fraction)
  nearest, nearest_x, nearest_y = fraction * RANGE, normal_x, normal_y
  return fraction
end

function love.load(arguments)
  local world = love.physics.newWorld()
  local body = love.physics.newBody(world)
  workload.build(tonumber(arguments[1]), arguments[2], function(x, y, angle)
    local dx, dy = HALF * math.cos(angle), HALF * math.sin(angle)
    love.physics.newFixture(body, love.physics.newEdgeShape(x - dx, y - dy, x + dx, y + dy))
  end)
  workload.run(function(x, y, dx, dy)
    nearest = nil
    world:rayCast(x, y, x + dx * RANGE, y + dy * RANGE, on_hit)
    return nearest, nearest_x, nearest_y
  end)
  love.event.quit()
end
