-- 50,000 rotating sprites of 16 x 16 in a real window, in real time. The figure is the CPU time of
-- the whole process for a frame, ticks included. GALLIUM_NOOP makes Mesa skip the rasterising,
-- which leaves what the engine itself costs.
local bench = require("tests.bench.support.bench")
local screen = require("tests.e2e.support.screen").new()

local FOLDER = "tests/bench/sprites/"

local function compare(title, frames, noop, target)
  local entrants = {
    { "Retrace", bench.retrace("run", "field", "--release", "--project", FOLDER .. "game") },
    { "LÖVE", bench.love(FOLDER .. "love") },
    { "LÖVE SpriteBatch", bench.love(FOLDER .. "love", "batch") },
  }
  for _, entrant in ipairs(entrants) do
    local env = entrant[2].env
    env.DISPLAY, env.GALLIUM_NOOP, env.ALSOFT_DRIVERS = screen.display, noop, "null"
    env.FRAMES, env.SPRITE = tostring(frames), FOLDER .. "game/assets/sprite.png"
  end
  local results = bench.compare(title, entrants)
  results:same("checksum")
  results:figures("frame_cpu_ms")
  results:ratio("frame_cpu_ms", "Retrace", "LÖVE", { at_most = target })
  results:ratio("frame_cpu_ms", "Retrace", "LÖVE SpriteBatch", { at_most = target })
end

compare("50,000 rotating sprites", 20, "0", 1.1)
compare("50,000 rotating sprites, without the rasteriser", 200, "1", 0.5)
