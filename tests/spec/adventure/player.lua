-- Plays the adventure with the mouse alone. It looks at the game only to know where to click.
local rt, play = require("retrace"), require("retrace.testing")
local story = require("story")
local widgets = require("retrace.testing.widgets")

local player = {}

-- Every line that has been shown.
player.heard = {}

-- Clicks through the talk, taking these choices, until the game waits for the player.
function player.listen(...)
  local choices, at_rest = { ... }, 0
  for _ = 1, 5000 do
    play.step()
    local room, walker = rt.find("room"), rt.find("wren"):get("walker")
    local dialogue = room:get("dialogue")
    if dialogue.text ~= "" then
      player.heard[dialogue.text] = true
      play.click(640, 80)
    elseif #dialogue.choices > 0 then
      widgets.click(
        table.remove(choices, 1) or error("no answer for " .. rt.json.encode(dialogue.choices))
      )
    end
    at_rest = walker:takes_clicks() and walker.phase == "idle" and at_rest + 1 or 0
    if at_rest == 2 then
      return assert(#choices == 0, choices[1])
    end
  end
  error("the game never gave control back")
end

function player.click(name, ...)
  local object = rt.find(name)
  local corners = object:get("shape").points
  local spot = object.world_position + corners[1]:lerp(corners[3], 0.5)
  play.click(spot.x, spot.y - spot.z)
  player.listen(...)
end

function player.use(item, name)
  widgets.click(item)
  player.click(name)
end

function player.wear(item)
  widgets.click(item)
  widgets.click(item)
  player.listen()
end

-- From the start to having the hat on and the oil in hand, on the quay.
function player.first_half()
  player.listen()
  player.click("fountain")
  player.use("penny", "owl")
  player.click("to_quay")
  player.use("tea", "heron")
  player.use("sardines", "cat")
  player.click("hat")
  player.wear("hat")
  assert(story.flag("hatted"))
end

function player.second_half()
  player.use("oil", "lever")
  player.click("broom")
  player.wear("bristles")
  player.click("to_square")
  player.click(
    "guard",
    "Well, it's right twice a day.",
    "Disgraceful. And your buttons want polishing."
  )
  player.click("door")
  player.use("key", "winder")
  assert(rt.find("ending").active)
end

return player
