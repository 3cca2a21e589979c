-- Sweeps the API for calls whose cost grows with the world. Each case makes a number of calls in a
-- world of as many objects, in three orders, and then ten times both. The figure is how many times
-- longer the larger took, in the order that grew most: about 10 is right, and 100 is quadratic.
local bench = require("tests.bench.support.bench")

-- Sorting adds a third, and so does a search down a tree.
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
