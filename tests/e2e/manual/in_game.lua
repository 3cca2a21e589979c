-- The spec that manual_e2e.lua runs inside the game of project.lua: every sample that has a trial,
-- and every other JSON sample that is a scene or a part of one.
local pages = require("tests.e2e.manual.pages")
local play = require("retrace.testing")
local trials = require("tests.e2e.manual.trials")
local try = require("tests.e2e.manual.try")

for _, block in ipairs(pages.blocks()) do
  local trial = pages.entry_for(block, trials.in_game)
  local is_for_others = pages.entry_for(block, trials.outside)
  local scene = block.language == "json" and not is_for_others and try.scene_of(block.code)
  if trial then
    it(block.place, function()
      try.unused()
      try.scene()
      trial[3](block.code)
      assert.same({}, try.unused(), "the trial never reached these methods")
    end)
  elseif scene then
    it(block.place, function()
      play.load(scene)
      play.step(30)
    end)
  end
end
