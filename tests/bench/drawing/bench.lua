-- Ordinary drawing in a real window. The figure is the CPU time of the whole process for a tick and
-- its frame. GALLIUM_NOOP makes Mesa skip the rasterising, which leaves what the engine itself costs.
local Picture = require("tests.e2e.support.picture")
local bench = require("tests.bench.support.bench")
local e2e = require("tests.e2e.support.harness")
local screen = require("tests.e2e.support.screen").new()

local FOLDER = "tests/bench/drawing/"
local PICTURES = 20
local SCENE = '{ "view": { "y_sort": %s }, "objects": [{ "components": { "entrant": {} } }] }'

local function read(file)
  local handle = assert(io.open(FOLDER .. file, "rb"))
  local text = handle:read("*a")
  handle:close()
  return text
end

-- Both games get the same work.lua, and the same pictures of 16 x 16.
local ours = {
  ["scripts/work.lua"] = read("work.lua"),
  ["scripts/entrant.lua"] = read("retrace.lua"),
  ["assets/scenes/plain.json"] = SCENE:format("false"),
  ["assets/scenes/sorted.json"] = SCENE:format("true"),
}
local theirs = {
  ["work.lua"] = read("work.lua"),
  ["main.lua"] = read("love/main.lua"),
  ["conf.lua"] = read("love/conf.lua"),
}
local game, love_game = e2e.project(ours).folder, e2e.project(theirs).folder
for index = 1, PICTURES do
  for _, folder in ipairs({ game .. "/assets", love_game }) do
    Picture.write_plain(("%s/%d.png"):format(folder, index), 16, 16, index * 12, 128, 255)
  end
end

local function compare(title, work, target)
  local scene = work == "sorted" and "sorted" or "plain"
  local entrants = {
    { "Retrace", bench.retrace("run", scene, "--release", "--ticks", "100000", "--project", game) },
    { "LÖVE", bench.love(love_game) },
  }
  if work == "sorted" then
    entrants[3] = { "LÖVE with an atlas", bench.love(love_game, "atlas") }
  end
  for _, entrant in ipairs(entrants) do
    local env = entrant[2].env
    env.DISPLAY, env.GALLIUM_NOOP, env.WORK = screen.display, "1", work
  end
  local results = bench.compare(title, entrants)
  results:same("checksum")
  results:figures("frame_cpu_ms")
  for index = 2, #entrants do
    results:ratio("frame_cpu_ms", "Retrace", entrants[index][1], { at_most = target })
  end
  return results
end

compare("20,000 shapes painted by a script", "shapes", 1)
compare("2,000 labels that change in every tick", "labels", 1)
compare("100,000 sprites, 1% of them in sight", "culled", 0.3)
local sorted = compare("10,000 moving sprites from 20 pictures, sorted by y", "sorted", 1)
sorted:figure("draw_calls", "Retrace", { at_most = 4 })
sorted:figure("draw_calls", "LÖVE")
