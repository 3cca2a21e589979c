local field = dofile("tests/bench/bullets/game/scripts/field.lua")

local HITS, RADIUS, DT = field.HITS, field.BULLET_RADIUS, 1 / 60
local physics = love.physics

local world, disc = physics.newWorld(0, 0), physics.newCircleShape(RADIUS)
local bullets, touching, asking = {}, 0, nil

local function test(bullet, enemy)
  if (enemy.x - bullet.x) ^ 2 + (enemy.y - bullet.y) ^ 2 < field.REACH ^ 2 then
    field.hits = field.hits + 1
  end
end

local function on_found(fixture)
  test(asking, fixture:getUserData())
  return true
end

local function place_enemies()
  for index = 1, field.ENEMIES do
    local x, y = field.enemy(index)
    field.enemies[index] = { x = x, y = y }
    local body = physics.newBody(world, x, y, "kinematic")
    local fixture = physics.newFixture(body, physics.newCircleShape(field.ENEMY_RADIUS))
    fixture:setUserData(field.enemies[index])
  end
  world:setCallbacks(function()
    touching = touching + 1
  end, function()
    touching = touching - 1
  end)
end

local function fire(x, y, vx, vy)
  local bullet = { x = x, y = y, vx = vx, vy = vy, age = 0, radius = RADIUS }
  if HITS == "sensor" then
    bullet.body = physics.newBody(world, x, y, "dynamic")
    bullet.body:setLinearVelocity(vx, vy)
    local fixture = physics.newFixture(bullet.body, disc)
    fixture:setSensor(true)
    fixture:setGroupIndex(-1)
  end
  bullets[#bullets + 1] = bullet
end

local function move_bullets()
  for index = #bullets, 1, -1 do
    local bullet = bullets[index]
    local x, y = bullet.x + bullet.vx * DT, bullet.y + bullet.vy * DT
    bullet.age, bullet.x, bullet.y = bullet.age + 1, x, y
    if HITS == "hand" then
      for _, enemy in ipairs(field.enemies) do
        test(bullet, enemy)
      end
    elseif HITS == "query" then
      asking = bullet
      world:queryBoundingBox(x - RADIUS, y - RADIUS, x + RADIUS, y + RADIUS, on_found)
    end
    if bullet.age == field.LIFE then
      if bullet.body then
        bullet.body:destroy()
      end
      bullets[index] = bullets[#bullets]
      bullets[#bullets] = nil
    end
  end
end

function love.load()
  place_enemies()
  local began, spawning = 0, 0
  for tick = 0, field.WARM_TICKS + field.TICKS - 1 do
    if tick == field.WARM_TICKS then
      began, spawning, field.hits = os.clock(), 0, 0
    end
    move_bullets()
    local before = os.clock()
    for number = tick * field.A_TICK + 1, (tick + 1) * field.A_TICK do
      fire(field.bullet(number))
    end
    spawning = spawning + os.clock() - before
    if HITS == "sensor" then
      world:update(DT)
      field.hits = field.hits + touching
    end
  end
  field.report(os.clock() - began, spawning, #bullets)
  io.stdout:flush()
  os.exit(0) -- taking 20,000 bodies apart is slow, and no part of the race
end
