-- What `hazard`, `checkpoint` and `goal` share.
local rt = require("retrace")

local course = {}

---The `lives` of an object. One that is named or tagged "player" is given them if it has none.
---@param object retrace.Object
---@return Lives?
function course.lives_of(object)
  local lives = object:get("lives")
  if not lives and object:alive() and (object.name == "player" or object:has_tag("player")) then
    return object:add("lives")
  end
  return lives
end

---Makes an object part of the course. With no body of its own, it gets a sensor.
---@param object retrace.Object
function course.join(object)
  if not object:get("body") then
    object:add("body", { type = "static", sensor = true })
  end
  -- Players need their lives before they move, to remember where they started.
  local players = rt.tagged("player")
  players[#players + 1] = rt.find("player")
  for _, player in ipairs(players) do
    course.lives_of(player)
  end
end

return course
