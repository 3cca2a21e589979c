-- Sweeps the API for calls whose cost grows with the world. Each case makes a number of calls in a
-- world of as many objects, in three orders, and then ten times both. The figure is how many times
-- longer its worst order took than the small world's average: about 10 is right, and 100 is quadratic.
local bench = require("tests.bench.support.bench")

-- Sorting adds a third, and the larger world does not fit in the cache.
local MOST_GROWTH = 15

local results = bench.compare("Ten times the calls among ten times the objects", {
  rounds = 3,
  { "Retrace", bench.retrace("test", "tests/bench/growth/sweep.lua") },
})
for name in pairs(results.rounds.Retrace[1]) do
  if not name:find("^process_") then
    results:figure(name, "Retrace", { at_most = MOST_GROWTH })
  end
end
