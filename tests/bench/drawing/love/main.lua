-- The work in LÖVE, as plain tables that are culled and sorted by hand. With the argument "atlas",
-- the pictures are put side by side first, as a careful author would.
local work = require("work")

local graphics = love.graphics
local sprites, tick, draw_calls = {}, 0, 0

local function load_pictures(uses_atlas)
  local atlas, pictures = love.image.newImageData(16 * work.PICTURES, 16), {}
  for index = 1, work.PICTURES do
    atlas:paste(love.image.newImageData(index .. ".png"), 16 * (index - 1), 0)
  end
  local shared = graphics.newImage(atlas)
  for index = 1, work.PICTURES do
    local image = uses_atlas and shared or graphics.newImage(index .. ".png")
    local left = uses_atlas and 16 * (index - 1) or 0
    pictures[index] =
      { image = image, quad = graphics.newQuad(left, 0, 16, 16, image:getDimensions()) }
  end
  return pictures
end

function love.load(arguments)
  graphics.setFont(graphics.newFont(16))
  local pictures = load_pictures(arguments[1] == "atlas")
  for index = 1, (work.name == "culled" or work.name == "sorted") and work.count or 0 do
    local x, y = work.place(index)
    sprites[index] =
      { index = index, x = x, y = y, home = y, picture = pictures[work.picture(index)] }
  end
end

local function is_behind(a, b)
  return a.y < b.y
end

function love.update()
  tick = tick + 1
  if work.name == "sorted" then
    for _, sprite in ipairs(sprites) do
      sprite.y = sprite.home + work.sway(sprite.index, tick)
    end
    table.sort(sprites, is_behind)
  end
  if work.is_done(tick, draw_calls) then
    love.event.quit()
  end
end

local function draw_shapes()
  for index = 1, work.count do
    local x, y = work.place(index)
    graphics.setColor(index % 10 / 10, 0.5, 1)
    if index % 3 == 0 then
      graphics.rectangle("fill", x, y, 8, 8)
    elseif index % 3 == 1 then
      graphics.circle("fill", x, y, 4)
    else
      graphics.line(x, y, x + 8, y + 8)
    end
  end
end

local function draw_labels()
  for index = 1, work.count do
    graphics.print(work.label(index, tick), work.place(index))
  end
end

local function draw_sprites()
  for _, sprite in ipairs(sprites) do
    if sprite.x > -8 and sprite.x < 1288 and sprite.y > -8 and sprite.y < 728 then
      graphics.draw(sprite.picture.image, sprite.picture.quad, sprite.x, sprite.y, 0, 1, 1, 8, 8)
    end
  end
end

local DRAW =
  { shapes = draw_shapes, labels = draw_labels, culled = draw_sprites, sorted = draw_sprites }

function love.draw()
  DRAW[work.name]()
  draw_calls = graphics.getStats().drawcalls
end
