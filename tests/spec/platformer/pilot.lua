-- Plays a platformer as a person would: by looking, and pressing keys.
local play = require("retrace.testing")
local rt = require("retrace")

local pilot = {}

local player, legs, lives

-- Takes the controls in the scene that is running. Returns its player and that player's lives.
function pilot.take_over()
  player = rt.find("player")
  legs, lives = player:get("platformer"), player:get("lives")
  return player, lives
end

-- The same in a scene that it loads.
function pilot.start(scene)
  play.load(scene)
  return pilot.take_over()
end

local function steer(direction)
  play[direction < 0 and "press" or "release"]("left")
  play[direction > 0 and "press" or "release"]("right")
end

-- Heads for x, letting go in time to stop there.
local function head_for(x)
  local speed = legs.grounded and legs.run or player.velocity.x
  local gap = x - player.x - speed * math.abs(speed) / 3600
  steer(math.abs(gap) < 5 and 0 or gap)
end

local function repeat_until(what, done, act)
  for _ = 1, 900 do
    if done() then
      return steer(0)
    end
    act()
    play.step()
    assert(lives.lost == 0, ("hurt at %s, on the way to %s"):format(player.position, what))
  end
  error(("stuck at %s, on the way to %s"):format(player.position, what))
end

function pilot.walk_to(x)
  repeat_until(x, function()
    return math.abs(player.x - x) < 10 and legs.grounded or lives.status == "clear"
  end, function()
    head_for(x)
  end)
end

-- The target is an x, or an object that may be moving.
function pilot.jump_to(target)
  play.press("space")
  play.step()
  repeat_until("a landing", function()
    return legs.grounded
  end, function()
    head_for(type(target) == "number" and target or target.x)
  end)
  play.release("space")
  play.step()
end

function pilot.wait_for(name, ready)
  local object = rt.find(name)
  repeat_until(name, function()
    return ready(object)
  end, function() end)
  return object
end

return pilot
