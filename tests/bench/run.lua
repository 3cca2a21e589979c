-- Runs tests/bench/NAME/bench.lua for each name given, or for all. `./dev bench` calls it.
-- A missed target is listed at the end. Only a benchmark that breaks, or whose entrants disagree,
-- fails the run: speed depends on the machine.
local bench = require("tests.bench.support.bench")
local system = require("tests.e2e.support.system")

local function script(name)
  return "tests/bench/" .. name .. "/bench.lua"
end

local known = {}
for _, name in ipairs(system.list("tests/bench")) do
  if name ~= "support" and system.exists(script(name)) then
    table.insert(known, name)
  end
end

local chosen = #arg > 0 and arg or known
for _, name in ipairs(chosen) do
  if not system.exists(script(name)) then
    io.stderr:write(
      "There is no benchmark ",
      name,
      ". There are: ",
      table.concat(known, ", "),
      "\n"
    )
    os.exit(2)
  end
end

io.stdout:setvbuf("line")
local status = 0
for _, name in ipairs(chosen) do
  print("\n== " .. name .. " (medians, with the range over the rounds)")
  local ran, problem = pcall(dofile, script(name))
  system.cleanup()
  if not ran then
    io.stderr:write(name, " failed: ", tostring(problem), "\n")
    status = 1
  end
end

if #bench.missed > 0 then
  print("\nTargets missed:\n  " .. table.concat(bench.missed, "\n  "))
end
os.exit(status)
