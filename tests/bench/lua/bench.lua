-- Everyday Lua beside LÖVE, whose `pairs` has no order to keep; and the cost of what only waits.
local bench = require("tests.bench.support.bench")

local HERE = "tests/bench/lua/"

local function retrace(scene, case, count)
  -- stylua: ignore
  return bench.retrace(
    "run", scene, "--project", HERE .. "game", "--headless", "--release", "--ticks", 1000,
    "--set", "race.race.case=" .. case, "--set", "race.race.count=" .. (count or 0)
  )
end

for _, race in ipairs({
  { "pairs on a record of six", "pairs_record", 10 },
  { "pairs on an array of 1,000", "pairs_array", 2 },
  { "pairs on 1,000 ids", "pairs_ids", 6 },
  { "pairs on 1,000 names", "pairs_names", 6 },
  { "pairs on 1,000 ids that change in each tick", "changing_ids", 12 },
  { "pairs on 1,000 names that change in each tick", "changing_names", 12 },
  { "A* that scans its open set", "astar_set", 12 },
  { "Building strings", "strings", 1.5 },
}) do
  local title, case, target = unpack(race)
  local results = bench.compare(title, {
    { "Retrace", retrace("main", case) },
    { "LÖVE", bench.love(HERE .. "love", case) },
  })
  results:same("checksum")
  results:figures("ns_each")
  results:ratio("ns_each", "Retrace", "LÖVE", { at_most = target })
end

for _, case in ipairs({ "timer", "held_tween", "coroutine", "busy" }) do
  local results = bench.compare("Objects with one that waits: " .. case, {
    rounds = 3,
    { "5,000", retrace("main", case, 5000) },
    { "50,000", retrace("main", case, 50000) },
    { "5,000 with rewind", retrace("rewinding", case, 5000) },
  })
  results:figures("ns_each")
  results:ratio("ns_each", "50,000", "5,000", { at_most = 2 })
end
