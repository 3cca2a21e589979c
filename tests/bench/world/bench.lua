-- Rewinding, saving, loading and hashing 10,000 objects with scripts, beside LÖVE code written by hand.
local bench = require("tests.bench.support.bench")

local function retrace(work)
  return { "Retrace", bench.retrace("test", "tests/bench/world/workloads.lua", "--filter", work) }
end

local function race(title, work)
  local love = bench.love("tests/bench/world/love")
  love.env.WORK = work
  return bench.compare(title, { retrace(work), { "LÖVE", love }, rounds = 3 })
end

for _, case in ipairs({
  { "10,000 walking objects under rewind", "walking", at_most = 3 },
  { "The same, each with a table in its state", "laden", at_most = 5 },
}) do
  local results = race(case[1], case[2])
  results:figures("ms_a_tick")
  results:ratio("ms_a_tick", "Retrace", "LÖVE", { at_most = case.at_most })
  results:figure("megabytes_a_second", "Retrace")
end

local idle = bench.compare("10,000 idle objects with state", { retrace("idle"), rounds = 3 })
idle:figures("ms_a_tick")
idle:figures("megabytes_a_second")

local saved = race("Saving 10,000 objects", "save")
saved:figures("write_ms")
saved:ratio("write_ms", "Retrace", "LÖVE", { at_most = 5 })
saved:figure("load_ms", "Retrace", { at_most = 200 })
saved:figure("hash_ms", "Retrace", { at_most = 3 })
