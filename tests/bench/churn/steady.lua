-- The same allocation-free work over and over, to show how much the machine itself varies.
local ROUNDS = 5000

local items = {}
for index = 1, 200000 do
  items[index] = { x = index }
end

local milliseconds, sum = {}, 0
for round = 1, ROUNDS do
  local started = os.clock()
  for _ = 1, 5 do
    for index = 1, #items do
      sum = sum + math.sqrt(items[index].x)
    end
  end
  milliseconds[round] = (os.clock() - started) * 1000
end

table.sort(milliseconds)
local median = milliseconds[ROUNDS / 2]
print("checksum=" .. sum)
print("median_tick_ms=" .. median)
print("p99_over_median_ms=" .. milliseconds[math.ceil(ROUNDS * 0.99)] - median)
