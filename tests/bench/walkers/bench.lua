-- Stock walkers among obstacles that move, beside the same walkers among ones that do not.
local bench = require("tests.bench.support.bench")

local function town(...)
  local arguments = { "run", "--project", "tests/bench/walkers/game", "--release", "--headless" }
  for _, setting in ipairs({ ... }) do
    table.move({ "--set", "town.town." .. setting }, 1, 2, #arguments + 1, arguments)
  end
  table.move({ "--ticks", 1000 }, 1, 2, #arguments + 1, arguments)
  return bench.retrace(unpack(arguments))
end

local carts = bench.compare("500 walkers and a cart", {
  { "still", town() },
  { "moving", town("cart_speed=1") },
})
carts:same("mean_progress", 0.01)
carts:figures("ms_a_tick")
carts:ratio("ms_a_tick", "moving", "still", { at_most = 3 })

local crowds = bench.compare("Walkers that are obstacles to each other", {
  { "5", town("walkers=5", "walkers_block=true") },
  { "50", town("walkers=50", "walkers_block=true") },
})
crowds:figures("mean_progress")
crowds:figures("ms_a_tick")
crowds:ratio("ms_a_tick", "50", "5", { at_most = 15 })
