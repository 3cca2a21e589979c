-- Plays Delve with a gamepad. It looks at the world as a player would, and changes it only by input.
local play = require("retrace.testing")
local rt = require("retrace")
local space = require("delve.space")
local widgets = require("retrace.testing.widgets")

local kit = require("delve.run").kit

local pilot = {}

function pilot.floor()
  return rt.find("floor"):get("delve/floor")
end

local function wait_until(what, is_there)
  for _ = 1, 400 do
    if is_there() then
      return play.step(30)
    end
    play.step()
  end
  error("it never came to " .. what)
end

function pilot.wait_for_the_floor()
  wait_until("a floor that is ready", function()
    return rt.scene() == "delve/floor" and pilot.floor().phase == "playing"
  end)
end

function pilot.wait_for_the_scene(name)
  wait_until(name, function()
    return rt.scene() == name
  end)
end

---Buys what it can at the camp, and goes on to the next floor.
function pilot.shop()
  pilot.wait_for_the_scene("delve/camp")
  for _, ware in ipairs({ "soup", unpack(rt.find("camp"):get("delve/camp").wares) }) do
    widgets.click(ware)
  end
  widgets.click(rt.language.translate("Go down"))
  pilot.wait_for_the_floor()
end

function pilot.steer(direction)
  play.tilt(1, "left_x", direction.x)
  play.tilt(1, "left_y", direction.y)
end

local function way_to(hero, goal)
  local from, to = rt.nav.nearest(space.spot(hero), 6), rt.nav.nearest(space.spot(goal), 6)
  for _, point in ipairs(rt.nav.path(from, to, 6) or {}) do
    if space.distance(hero, point) > 3 then
      return space.offset(hero, point):normalized()
    end
  end
  return space.offset(hero, goal):normalized()
end

local function fight(object, enemy)
  local hero = object:get("delve/hero")
  local is_near = space.distance(object, enemy) < 70 and space.can_see(object, enemy)
  local away = space.offset(enemy, object):normalized()
  local is_restless = rt.tick() % 240 < 20 -- or its blades might glance off one corner for ever
  if not is_near or is_restless and space.distance(object, enemy) > 45 then
    pilot.steer(way_to(object, enemy))
  elseif space.distance(object, enemy) < 40 then
    pilot.steer(way_to(object, object.position + away:rotated(0.6) * 24))
  else
    pilot.steer(rt.vec.zero)
  end
  local is_threatened = space.nearest("bullet", object, 14)
  if is_threatened and hero.waits.pulse > 0 then
    play.tap("pad1_a")
  elseif is_threatened or hero.thrown == kit.blades and rt.tick() % 30 == 0 then
    play.tap("pad1_b")
  elseif is_near and hero.thrown < kit.blades then
    play.tap("pad1_x")
  end
end

---Chooses the input for one tick: it hunts down every enemy, and then takes the stairs.
function pilot.act()
  local hero = rt.find("hero_1")
  local enemy = space.nearest("enemy", hero, 90, space.can_see) or rt.tagged("enemy")[1]
  if enemy then
    fight(hero, enemy)
  else
    pilot.steer(way_to(hero, rt.find("stairs")))
  end
end

---Plays until the floor is over or `is_done()`, for three minutes at most.
function pilot.play_the_floor(is_done)
  for _ = 1, 3 * 60 * 60 do
    if pilot.floor().phase ~= "playing" or is_done and is_done() then
      break
    end
    pilot.act()
    play.step()
  end
  pilot.steer(rt.vec.zero)
end

return pilot
