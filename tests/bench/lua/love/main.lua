-- love tests/bench/lua/love CASE
function love.load(arguments)
  local case = dofile("tests/bench/lua/game/scripts/work.lua")[arguments[1]]
  local ticks, workers = case.ticks or 100, {}
  for index = 1, case.count do
    workers[index] = { data = case.make(index), total = 0 }
  end
  local began = os.clock()
  for tick = 1, ticks do
    for _, worker in ipairs(workers) do
      worker.total = worker.total + case.update(worker.data, tick)
    end
  end
  local seconds, checksum = os.clock() - began, 0
  for _, worker in ipairs(workers) do
    checksum = checksum + worker.total
  end
  print(("ns_each=%f\nchecksum=%.0f"):format(seconds * 1e9 / case.count / ticks, checksum))
  love.event.quit()
end
