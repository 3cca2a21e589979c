-- What the first floor teaches, in what order, and in what words.
local Floor = require("delve.floor")
local controls = require("delve.controls")
local rt = require("retrace")

local kit = require("delve.run").kit

local lessons = {}

local ACTIONS = { "throw", "recall", "hop", "rewind", "dig" }
local ALL = { "move", "throw", "recall", "hop", "rewind", "dig", "pause", "join" }
local FOR_A_FIGHT = { move = true, throw = true, recall = true, hop = true, rewind = true }

-- After this long, the player has seen them all and is left in peace.
local SCHOOL_SECONDS = 150

---@param learnt table<string, true?>
function lessons.note_what_is_done(learnt)
  for _, action in ipairs(controls.MOVES) do
    learnt.move = learnt.move or rt.input.down(action) or nil
  end
  for _, action in ipairs(ACTIONS) do
    learnt[action] = learnt[action] or rt.input.pressed(action) or nil
  end
  learnt.join = kit.players > 1 or nil
end

---The next that is worth showing now.
---@param last string
---@param learnt table<string, true?>
---@return string?
function lessons.after(last, learnt)
  local floor, place = Floor.find(), 0
  for at, lesson in ipairs(ALL) do
    place = lesson == last and at or place
  end
  for step = 0, floor.age < SCHOOL_SECONDS and #ALL - 1 or -1 do
    local lesson = ALL[(place + step) % #ALL + 1]
    local is_possible = lesson ~= "join" or rt.input.pads()[1] ~= nil
    if is_possible and not learnt[lesson] and (FOR_A_FIGHT[lesson] or not floor:has_a_fight()) then
      return lesson
    end
  end
  return nil
end

---@param lesson string
---@return string
function lessons.words(lesson)
  local key = "lesson." .. lesson
  if lesson == "join" then
    return controls.prompt(key, rt.input.pads()[2] and "pad_a" or "pad_back", "pad")
  elseif lesson == "pause" then
    return controls.prompt(key, controls.device() == "pad" and "pad_start" or "escape")
  elseif lesson == "move" then
    return rt.language.translate(key, { button = controls.movement() })
  end
  return controls.prompt(key, lesson)
end

return lessons
