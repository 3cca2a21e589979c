-- What `hazard`, `checkpoint` and `goal` share.
local rt = require("retrace")

local course = {}

---The stock behaviours through which a player steers an object.
course.CONTROLLERS = { "platformer", "top_down" }

---@param object retrace.Object
---@return boolean
local function is_player(object)
  for _, name in ipairs(course.CONTROLLERS) do
    if object:get(name) then
      return true
    end
  end
  return object.name == "player" or object:has_tag("player")
end

---The `lives` of an object. One with a controller, or that is named or tagged "player", is given
---them if it has none.
---@param object retrace.Object
---@return Lives?
function course.lives_of(object)
  local lives = object:get("lives")
  if not lives and object:alive() and is_player(object) then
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
  local named = rt.find("player")
  if named then
    players[#players + 1] = named
  end
  for _, name in ipairs(course.CONTROLLERS) do
    for _, steered in ipairs(rt.having(name)) do
      players[#players + 1] = steered
    end
  end
  for _, player in ipairs(players) do
    course.lives_of(player)
  end
end

return course
