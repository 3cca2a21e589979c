-- 20,000 bullets, of which 500 are spawned and 500 destroyed in each tick, among 200 enemies. In LÖVE
-- a bullet is one plain table. A tick is timed whole.
local bench = require("tests.bench.support.bench")

local HERE = "tests/bench/bullets/"

local function retrace(hits, kind)
  local command =
    bench.retrace("run", "--project", HERE .. "game", "--headless", "--release", "--ticks", 1000)
  command.env.HITS, command.env.KIND = hits, kind
  return command
end

local function love(hits)
  local command = bench.love(HERE .. "love")
  command.env.HITS = hits
  return command
end

for _, race in ipairs({
  { "Bullets that hit nothing", "none", 4 },
  { "with hits found by a loop over the enemies", "hand", 1.5 },
  { "with hits found by a query", "query", 1.5 },
  { "as sensors", "sensor", 0.2 },
}) do
  local title, hits, target = unpack(race)
  local results = bench.compare(title, {
    rounds = hits == "sensor" and 3 or nil,
    { "Retrace", retrace(hits, "prefab") },
    { "LÖVE", love(hits) },
  })
  results:same("checksum", 0.01)
  results:figures("ms_a_tick")
  results:figures("ns_a_spawn")
  results:ratio("ms_a_tick", "Retrace", "LÖVE", { at_most = target })
end

local kinds = bench.compare("Bullets that are described in other ways", {
  rounds = 3,
  { "a prefab", retrace("none", "prefab") },
  { "with a property changed", retrace("none", "changed") },
  { "no prefab", retrace("none", "described") },
  { "a prefab with two children", retrace("none", "tree") },
})
kinds:figures("ns_a_spawn")
kinds:figures("ms_a_tick")
