-- Baking and searching beside Recast and Detour, on a made-up town and, with RETRACE_SAMPLES, on
-- maps from a real game. "Recast rough" has Recast's usual outline error, so it cuts into walls.
local bench = require("tests.bench.support.bench")

local function compare(title, map)
  local results = bench.compare("Navigation: " .. title, {
    { "Retrace", bench.program("navigation_retrace", map) },
    { "Recast", bench.program("navigation_recast", map, 0) },
    { "Recast rough", bench.program("navigation_recast", map, 1.3) },
  })
  for _, figure in ipairs({ "arrivals", "bake_ms", "query_us" }) do
    results:figures(figure)
  end
  results:ratio("bake_ms", "Retrace", "Recast", { at_most = 1 })
  results:ratio("query_us", "Retrace", "Recast", { at_most = 3 })
  results:ratio("bake_ms", "Retrace", "Recast rough")
  results:ratio("query_us", "Retrace", "Recast rough")
  results:ratio("mean_length", "Retrace", "Recast", { at_most = 1 })
end

compare("a town of 300 houses", "town")

local samples = os.getenv("RETRACE_SAMPLES")
if samples then
  for _, name in ipairs({ "arena", "den312d", "den520d" }) do
    compare(name, ("%s/navigation/%s.json"):format(samples, name))
  end
else
  print("The real maps were skipped: RETRACE_SAMPLES is not set.")
end
