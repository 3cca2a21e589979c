-- How to get through each room of Clockwork, by looking and by input alone.
local pilot = require("tests.spec.platformer.pilot")
local play = require("retrace.testing")
local rt = require("retrace")
local widgets = require("retrace.testing.widgets")

local walk, jump, wait_for = pilot.walk_to, pilot.jump_to, pilot.wait_for

local function recall(name)
  local object = rt.find(name)
  play.click(object.x, object.y)
  play.step(2)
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

local walkthrough = {}

function walkthrough.cellar()
  hop(200, 280)
  hop(345, 520)
  walk(780)
  ride_crate()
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
    walk(crate.x + 35)
  end
  jump(1080)
  walk(1170)
end

function walkthrough.mirror()
  hop(240, 320)
  hop(345, 520)
  hop(540, 720)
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
  walk(950)
  walk(1204)
end

-- Ends at the gate, with each mirror recalled in turn.
function walkthrough.try_relay(first, second)
  wait_for("low", has_landed)
  hop(240, 340)
  hop(350, 560)
  hop(760, 940)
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
  widgets.click("May I have it, then?")
  listen()
  walk(430)
  recall("crate")
  wait_for("crate", is_hanging)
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
