-- Everyday changes to a piece of work, each beside the plain form, among 10,000 objects. A ratio that
-- jumps means that the variant has fallen out of compiled code, or looks at more than it needs.
local bench = require("tests.bench.support.bench")

local function entrant(work)
  return { work, bench.retrace("test", "tests/bench/variants/workloads.lua", "--filter", work) }
end

---@param title string
---@param plain string
---@param limits table<string, number> for each variant, as a multiple of the plain form
local function compare(title, plain, limits)
  local entrants = { entrant(plain), rounds = 3 }
  for work in pairs(limits) do
    table.insert(entrants, entrant(work))
  end
  local results = bench.compare(title, entrants)
  results:figures("ms")
  for work, limit in pairs(limits) do
    results:ratio("ms", work, plain, { at_most = limit })
  end
end

compare("A tick under rewind", "rewind_number", { rewind_vec = 8, rewind_table = 10 })
compare("A ray from each body of a crowd", "ray_short", { ray_long = 3, ray_wide = 3 })
compare("A hash", "hash_plain", { hash_bodies = 10, hash_tables = 10 })

local animated = { entrant("sprites_animated"), rounds = 3 }
bench.compare("A second of animations that no script hears", animated):figures("ms")
