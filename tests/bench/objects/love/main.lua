-- Each kind of object has a list and a loop of its own, which is what LuaJIT compiles best.
local WARM_TICKS, DT = 10, 1 / 60

function love.load(arguments)
  local style, count, ticks = require(arguments[1]), tonumber(arguments[2]), tonumber(arguments[3])
  local target, swingers, chasers = style.target(), {}, {}
  for index = 1, count do
    local x, y = index * 7 % 1280, index * 13 % 720
    if index % 2 == 0 then
      table.insert(swingers, style.swinger(x, y, index % 100 / 100))
    else
      table.insert(chasers, style.chaser(x, y, target, 50 + index % 100))
    end
  end
  collectgarbage()

  local started
  for tick = 1, WARM_TICKS + ticks do
    if tick == WARM_TICKS + 1 then
      started = os.clock()
    end
    target.x, target.y = 640 + 300 * math.cos(tick * DT), 360 + 300 * math.sin(tick * DT)
    for index = 1, #chasers do
      chasers[index]:update(DT)
    end
    for index = 1, #swingers do
      swingers[index]:update(DT)
    end
  end
  print("ns_an_object=" .. (os.clock() - started) * 1e9 / count / ticks)

  local sum = 0
  for _, list in ipairs({ swingers, chasers }) do
    for _, object in ipairs(list) do
      local position = object.position or object
      sum = sum + position.x + position.y
    end
  end
  print("checksum=" .. sum)
  love.event.quit()
end
