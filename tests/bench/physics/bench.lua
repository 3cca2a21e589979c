-- Piles, stacks and chains beside LÖVE's Box2D, and how physics grows with the world.
local bench = require("tests.bench.support.bench")

local function doing(work, command)
  command.env.WORK = work
  return command
end

local function retrace(scene, work)
  local project = "tests/bench/physics/game"
  return doing(
    work,
    bench.retrace("run", scene, "--project", project, "--release", "--headless", "--ticks", 1000)
  )
end

local function race(title, work)
  return bench.compare(title, {
    { "Retrace", retrace("main", work) },
    { "LÖVE", doing(work, bench.love("tests/bench/physics/love")) },
    rounds = 3,
  })
end

for _, pile in ipairs({ { count = 1000, at_most = 0.8 }, { count = 4000, at_most = 0.15 } }) do
  local results = race(("A pile of %d"):format(pile.count), "pile" .. pile.count)
  results:same("mean_height", 0.1)
  results:figures("ms_a_step")
  results:ratio("ms_a_step", "Retrace", "LÖVE", { at_most = pile.at_most })
end

local pyramid = race("A pyramid of 40 rows", "pyramid40")
pyramid:same("mean_height", 0.1)
pyramid:figures("ms_a_step")
pyramid:ratio("ms_a_step", "Retrace", "LÖVE", { at_most = 0.5 })
pyramid:figure("boxes_lost", "Retrace", { at_most = 0 })
pyramid:figure("boxes_lost", "LÖVE")

for _, chain in ipairs({ { mass = 1, at_most = 5 }, { mass = 20, at_most = 10 } }) do
  local results =
    race(("A chain whose last link has mass %d"):format(chain.mass), "chain" .. chain.mass)
  results:figure("stretch_percent", "Retrace", { at_most = chain.at_most })
  results:figure("stretch_percent", "LÖVE")
  results:figures("ms_a_step")
end

local column = race("A column of 20 beside 1,000 bodies that are awake", "column1000")
column:figure("boxes_lost", "Retrace", { at_most = 0 })
column:figure("boxes_lost", "LÖVE")
column:figures("ms_a_step")

for _, growth in ipairs({
  { "Moving kinematic bodies", "kinematic", at_most = 15 },
  { "Asking each crate for its contacts", "contacts", at_most = 15 },
  { "Replacing ten static bodies a tick", "scenery", at_most = 2 },
}) do
  local results = bench.compare(growth[1], {
    { "2,000", retrace("growth", growth[2] .. 2000) },
    { "20,000", retrace("growth", growth[2] .. 20000) },
    rounds = 3,
  })
  results:figures("ms_a_step")
  results:ratio("ms_a_step", "20,000", "2,000", { at_most = growth.at_most })
end
