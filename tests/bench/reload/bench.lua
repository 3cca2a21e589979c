-- The time from saving a file to its new code running, in a game of 100 behaviours and 100,000
-- objects. This one is wall time, so it wants a quiet machine.
local bench = require("tests.bench.support.bench")

local results = bench.compare("From a save to the new code running", {
  rounds = 3,
  { "Retrace", bench.luajit("tests/bench/reload/editor.lua") },
})
results:figure("method_edit_ms", "Retrace", { at_most = 100 })
results:figure("new_state_and_default_ms", "Retrace", { at_most = 100 })
results:figure("module_that_all_require_ms", "Retrace", { at_most = 100 })
