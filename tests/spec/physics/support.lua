-- Short ways to describe scenes with bodies in them.
local play = require("retrace.testing")
local rt = require("retrace")

local support = {}

function support.box(name, x, y, width, height, body, more)
  local components = { shape = { size = { width, height } }, body = body or {} }
  for key, value in pairs(more or {}) do
    components[key] = value
  end
  return { name = name, position = { x, y }, components = components }
end

function support.ball(name, x, y, radius, body, more)
  local ball = support.box(name, x, y, 0, 0, body, more)
  ball.components.shape = { radius = radius }
  return ball
end

function support.terrain(points)
  local components = { shape = { points = points }, body = { type = "static" } }
  return { name = "terrain", components = components }
end

-- Its top is at y = 0.
function support.floor()
  return support.box("floor", 0, 50, 4000, 100, { type = "static" })
end

-- Loads the objects, and returns them in the same order.
function support.load(gravity, objects, scene)
  scene = scene or {}
  scene.gravity, scene.objects = { 0, gravity }, objects
  play.load(scene)
  local found = {}
  for index, object in ipairs(objects) do
    found[index] = rt.find(object.name)
  end
  return unpack(found)
end

-- Defines the behaviour `listener`, and returns the list that it writes to.
function support.listen(react)
  local heard = {}
  local Listener = rt.behaviour({})
  function Listener:on_contact(other, contact)
    heard[#heard + 1] = self.object.name .. " meets " .. other.name
    if react then
      react(self.object, other, contact)
    end
  end
  function Listener:on_separate(other)
    heard[#heard + 1] = self.object.name .. " leaves " .. other.name
  end
  play.define("listener", Listener)
  return heard
end

return support
