-- Runs Retrace and its peers in turn on the same work, and reports how they compare.
--
-- An entrant is a command (see tests/e2e/support/process.lua) that prints its figures as lines of
-- `name=number`. The harness adds `process_cpu_seconds`, `process_wall_seconds` and
-- `process_peak_bytes`. A ratio is taken within each round, so a slow spell slows both its sides.
local process = require("tests.e2e.support.process")
local system = require("tests.e2e.support.system")

local ROUNDS = 5
local PATIENCE = 1800

local bench = { missed = {} }

local function command(program, ...)
  return { seconds = PATIENCE, env = { SDL_AUDIODRIVER = "dummy" }, program, ... }
end

-- Commands, which run from the root of the checkout. Set `.env.NAME` on one to add a variable.

function bench.retrace(...)
  return command(system.binary, ...)
end

-- A program that the benchmark's CMakeLists.txt builds.
function bench.program(name, ...)
  return command(system.binary:match("^(.*)/") .. "/bench/" .. name, ...)
end

function bench.luajit(...)
  return command("luajit", ...)
end

function bench.love(folder, ...)
  return command("love", folder, ...)
end

function bench.godot(...)
  return command("godot3-server", ...)
end

local function measure(entrant)
  local started = system.now()
  local child = process.start(entrant[2])
  local result = child:wait()
  if result.status ~= 0 then
    child:fail(entrant[1] .. " failed")
  end
  local figures = {
    process_wall_seconds = system.now() - started,
    process_cpu_seconds = result.cpu_seconds,
    process_peak_bytes = result.peak_bytes,
  }
  for line in result.stdout:gmatch("[^\n]+") do
    local name, value = line:match("^([%w_]+)=(%S+)$")
    if name then
      figures[name] = tonumber(value)
    end
  end
  return figures
end

local function format_number(value)
  return (math.abs(value) >= 1000 and "%.0f" or "%.3g"):format(value)
end

-- Prints the median and range of the values, and whether the median meets the target.
local function report(title, label, values, target)
  table.sort(values)
  local middle = (#values + 1) / 2
  local median = (values[math.floor(middle)] + values[math.ceil(middle)]) / 2
  local range = ("(%s to %s)"):format(format_number(values[1]), format_number(values[#values]))
  local line = ("  %-52s %10s  %-22s"):format(label, format_number(median), range)
  if target then
    local met = median >= (target.at_least or -math.huge)
      and median <= (target.at_most or math.huge)
    local bound = target.at_least and ">= " .. target.at_least or "<= " .. target.at_most
    line = ("%s target %s: %s"):format(line, bound, met and "met" or "MISSED")
    if not met then
      table.insert(bench.missed, title .. ": " .. label)
    end
  end
  print((line:gsub("%s+$", "")))
  return median
end

local Results = {}
Results.__index = Results

-- The entrant's figure in each round.
function Results:values(figure, entrant)
  local values = {}
  for round, figures in ipairs(self.rounds[entrant] or error("no entrant is named " .. entrant)) do
    values[round] = figures[figure] or error(entrant .. " printed no number for " .. figure)
  end
  return values
end

-- Raises unless the entrants (all, unless listed) computed the same thing: in every round the
-- figure must be the first one's, within a relative tolerance (0 unless given).
function Results:same(figure, tolerance, entrants)
  entrants = entrants or self.names
  local expected = self:values(figure, entrants[1])
  for _, entrant in ipairs(entrants) do
    for round, value in ipairs(self:values(figure, entrant)) do
      local agrees = math.abs(value - expected[round])
        <= (tolerance or 0) * math.abs(expected[round])
      if not agrees then
        local message = "%s computed %s=%.17g, but %s computed %.17g"
        error(message:format(entrant, figure, value, entrants[1], expected[round]), 2)
      end
    end
  end
  print(("  %s agree on %s"):format(table.concat(entrants, ", "), figure))
end

-- Prints and returns an entrant's figure. A target is {at_least = n} or {at_most = n}.
function Results:figure(figure, entrant, target)
  return report(self.title, figure .. ", " .. entrant, self:values(figure, entrant), target)
end

-- Prints the figure for every entrant.
function Results:figures(figure)
  for _, entrant in ipairs(self.names) do
    self:figure(figure, entrant)
  end
end

-- Prints and returns the entrant's figure divided by the peer's.
function Results:ratio(figure, entrant, peer, target)
  local ratios, peer_values = self:values(figure, entrant), self:values(figure, peer)
  for round, value in ipairs(ratios) do
    ratios[round] = value / peer_values[round]
  end
  return report(self.title, ("%s, %s / %s"):format(figure, entrant, peer), ratios, target)
end

-- entrants is a list of {name, command}, with `rounds` if five will not do. BENCH_ROUNDS in the
-- environment overrides both.
function bench.compare(title, entrants)
  print(title)
  local results = setmetatable({ title = title, names = {}, rounds = {} }, Results)
  for index, entrant in ipairs(entrants) do
    results.names[index] = entrant[1]
    results.rounds[entrant[1]] = {}
  end
  for _ = 1, tonumber(os.getenv("BENCH_ROUNDS") or entrants.rounds or ROUNDS) do
    for _, entrant in ipairs(entrants) do
      table.insert(results.rounds[entrant[1]], measure(entrant))
    end
  end
  return results
end

return bench
