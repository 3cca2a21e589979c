-- How to get through each room of Clockwork, by looking and by input alone. It is no quicker
-- than a person: it takes half a second over each Recall.
local pilot = require("tests.spec.platformer.pilot")
local play = require("retrace.testing")
local rt = require("retrace")
local widgets = require("retrace.testing.widgets")

local walk, jump, wait_for = pilot.walk_to, pilot.jump_to, pilot.wait_for

local REACTION = 30 -- ticks

-- `keys` leaves the mouse alone, and `cogs` goes out of its way for every cog.
local walkthrough = { keys = false, cogs = false }

local function aim_with_keys(object)
  local aim = rt.find("aim"):get("clockwork/aim")
  for _ = 1, 4 do
    if aim.target ~= object then
      play.tap("tab")
      play.step(2)
    end
  end
end

local function recall(name)
  local object = rt.find(name)
  play.step(REACTION)
  if walkthrough.keys then
    aim_with_keys(object)
    play.tap("q")
  else
    play.click(object.x, object.y)
  end
  play.step(2)
  assert(object:recalling(), name .. " was not recalled")
end

local function use()
  play.tap("e")
  play.step(2)
end

local function hop(from, to)
  walk(from)
  jump(to)
end

local function has_landed(object)
  return object.y > 590 and object.velocity:length() < 1
end

local function is_hanging(object)
  return object:get("clockwork/loose").left > 0
end

local function is_open(gate)
  return gate:get("clockwork/gate").open
end

local function ride_crate()
  wait_for("crate", has_landed)
  jump(rt.find("crate"))
  recall("crate")
  wait_for("crate", is_hanging)
end

local function shoot_when_slider_is_at(x)
  wait_for("slider", function(slider)
    return math.abs(slider.x - x) < 5 and rt.find("cannon"):get("clockwork/cannon").loaded
  end)
  use()
end

local function listen()
  local keeper = rt.find("keeper"):get("clockwork/keeper")
  wait_for("keeper", function()
    play.tap("enter")
    return not keeper.talk
  end)
end

function walkthrough.cellar()
  hop(200, 280)
  hop(345, 520)
  walk(780)
  ride_crate()
  if walkthrough.cogs then
    hop(835, 700)
    walk(780)
    ride_crate()
  end
  jump(960)
  walk(1160)
end

function walkthrough.bridge()
  walk(225)
  wait_for("third", has_landed)
  for _, name in ipairs({ "first", "second", "third" }) do
    recall(name)
    local crate = wait_for(name, is_hanging)
    jump(crate.x - 15)
    if walkthrough.cogs and name == "second" then
      wait_for(name, has_landed)
      recall(name)
      wait_for(name, is_hanging)
    end
    walk(crate.x + 35)
  end
  jump(1080)
  walk(1170)
end

function walkthrough.mirror()
  hop(240, 320)
  hop(345, 520)
  hop(540, 700)
  if walkthrough.cogs then
    ride_crate()
    recall("mirror")
    wait_for("mirror", is_hanging)
    jump(780)
    wait_for("mirror", has_landed)
  else
    jump(wait_for("crate", has_landed))
  end
  hop(800, 880)
  walk(980)
  assert(not is_open(rt.find("gate")))
  recall("mirror")
  wait_for("gate", is_open)
  walk(1170)
end

function walkthrough.gallery()
  hop(240, 320)
  for _, eye in ipairs({ "left_eye", "middle_eye", "right_eye" }) do
    shoot_when_slider_is_at(rt.find(eye).x)
  end
  jump(wait_for("ferry", function(ferry)
    return ferry.x < 452
  end))
  if walkthrough.cogs then
    jump(wait_for("ferry", function(ferry)
      return ferry.x > 600
    end))
  end
  wait_for("ferry", function(ferry)
    return ferry.x > 848
  end)
  jump(990)
  walk(1204)
end

function walkthrough.sentry()
  walk(790)
  hop(200, 120)
  jump(215)
  hop(215, 300)
  jump(380)
  wait_for("gate", is_open)
  if walkthrough.cogs then
    hop(910, 1050)
  end
  walk(1000)
  walk(1204)
end

function walkthrough.nest()
  hop(240, 320)
  hop(345, 520)
  hop(545, 720)
  hop(745, 860)
  hop(900, 1040)
  use()
  recall("drone")
  wait_for("gate", is_open)
  if walkthrough.cogs then
    hop(990, 870)
    hop(830, 720)
    hop(745, 860)
  end
  walk(950)
  walk(1204)
end

-- Ends at the gate, with each mirror recalled in turn.
function walkthrough.try_relay(first, second)
  wait_for("low", has_landed)
  hop(240, 340)
  hop(350, 560)
  if walkthrough.cogs then
    hop(760, 880)
    recall("low")
    wait_for("low", is_hanging)
    jump(930)
    wait_for("low", has_landed)
  else
    hop(760, 940)
  end
  walk(1060)
  recall(first)
  wait_for(first, is_hanging)
  recall(second)
  wait_for(second, is_hanging)
end

function walkthrough.relay()
  walkthrough.try_relay("high", "low")
  walk(1190)
end

function walkthrough.keeper()
  hop(760, 880)
  use()
  wait_for("keeper", function()
    return widgets.find("May I have it, then?")
  end)
  play.step(3)
  play.tap("enter")
  play.step(2)
  listen()
  walk(430)
  recall("crate")
  wait_for("crate", is_hanging)
  if walkthrough.cogs then
    hop(360, 320)
  end
  hop(200, 120)
  jump(84)
  wait_for("crate", has_landed)
  walk(250)
  recall("crate")
  wait_for("crate", is_hanging)
  hop(760, 880)
  use()
  listen()
  walk(1180)
end

function walkthrough.clock()
  hop(630, 520)
  walk(380)
  ride_crate()
  if walkthrough.cogs then
    hop(325, 490)
    walk(380)
    ride_crate()
  end
  jump(170)
  walk(160)
  recall("mirror")
  wait_for("mirror", is_hanging)
  shoot_when_slider_is_at(740)
  wait_for("gate", is_open)
  walk(420)
  hop(530, 640)
  wait_for("mirror", has_landed)
  hop(660, 820)
  hop(830, 1000)
  walk(1204)
end

return walkthrough
