-- The sprites in LÖVE, as plain tables. Which is faster, a SpriteBatch or LÖVE's own batching,
-- depends on the driver, so both are entered: the argument "batch" chooses the first.
local COUNT, WARM_UP, FRAMES = 50000, 5, tonumber(os.getenv("FRAMES"))

local sprites, image, batch, half = {}, nil, nil, 0
local frame, started, checksum = 0, 0, 0

function love.load(arguments)
  local file = assert(io.open(os.getenv("SPRITE"), "rb"))
  image = love.graphics.newImage(love.filesystem.newFileData(file:read("*a"), "sprite.png"))
  file:close()
  batch = arguments[1] == "batch" and love.graphics.newSpriteBatch(image, COUNT, "dynamic")
  half = image:getWidth() / 2
  for index = 1, COUNT do
    local sprite = { x = index * 7919 % 1280, y = index * 104729 % 719, angle = index % 7 }
    sprite.spin = 0.5 + index % 8 / 4
    sprites[index] = sprite
    checksum = checksum + sprite.x + sprite.y + sprite.spin
  end
end

function love.update(dt)
  for index = 1, COUNT do
    local sprite = sprites[index]
    sprite.angle = sprite.angle + sprite.spin * dt
  end
end

local function draw_batched()
  batch:clear()
  for index = 1, COUNT do
    local sprite = sprites[index]
    batch:add(sprite.x, sprite.y, sprite.angle, 1, 1, half, half)
  end
  love.graphics.draw(batch)
end

local function draw_each()
  local draw = love.graphics.draw
  for index = 1, COUNT do
    local sprite = sprites[index]
    draw(image, sprite.x, sprite.y, sprite.angle, 1, 1, half, half)
  end
end

function love.draw()
  if batch then
    draw_batched()
  else
    draw_each()
  end
  frame = frame + 1
  if frame == WARM_UP then
    started = os.clock()
  elseif frame == WARM_UP + FRAMES then
    print("frame_cpu_ms=" .. (os.clock() - started) * 1000 / FRAMES)
    print("checksum=" .. checksum)
    love.event.quit()
  end
end
