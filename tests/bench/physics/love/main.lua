local work = dofile("tests/bench/physics/game/scripts/work.lua")

local METER = 64
local physics = love.physics
physics.setMeter(METER)
local world, bodies = physics.newWorld(0, 900, true), {}

local function pose(index)
  local body = bodies[index]
  return body:getX(), body:getY(), body:getAngle()
end

for index, body in ipairs(work.bodies) do
  bodies[index] = physics.newBody(world, body.x, body.y, body.static and "static" or "dynamic")
  local shape = body.radius and physics.newCircleShape(body.radius)
    or physics.newRectangleShape(body.width, body.height)
  local area = body.radius and math.pi * body.radius ^ 2 or body.width * body.height
  physics.newFixture(bodies[index], shape, (body.mass or 1) * METER ^ 2 / area):setFriction(0.6)
  if body.pinned then
    local other = bodies[index - 1] or physics.newBody(world)
    physics.newRevoluteJoint(other, bodies[index], body.x - body.width / 2, body.y)
  end
end

local began = os.clock()
for _ = 1, work.ticks do
  for _, index in ipairs(work.kept_awake or {}) do
    bodies[index]:applyForce(0, 1)
  end
  world:update(1 / 60)
  work.watch(pose)
end
work.report(os.clock() - began, pose)
love.event.quit()
