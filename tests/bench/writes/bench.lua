-- What a script's write to a built-in component costs, with its share of the tick.
local bench = require("tests.bench.support.bench")

local function retrace(scene)
  local game = "tests/bench/writes/game"
  return bench.retrace("run", scene, "--project", game, "--headless", "--release", "--ticks", 1000)
end

local results = bench.compare("Writes to the components of 3,000 objects", {
  { "Retrace", retrace("main") },
  { "with rewind", retrace("rewinding") },
})
for _, name in ipairs({ "flip", "same_animation", "radius", "size", "fade" }) do
  results:figure(name .. "_ns", "Retrace", { at_most = 500 })
  results:figure(name .. "_ns", "with rewind")
end
results:figures("play_ns")
