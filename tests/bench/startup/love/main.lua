local stopwatch = dofile("tests/bench/startup/game/scripts/stopwatch.lua")

function love.draw()
  if stopwatch() then
    love.event.quit()
  end
  love.graphics.circle("fill", 640, 360, 40)
  love.graphics.print("Hello", 20, 20)
end
