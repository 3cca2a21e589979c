-- Something that a `walker` comes to and uses when its shape is clicked.
--
-- On arrival every behaviour of this object gets `on_interact(walker, item)`, and the first of the
-- `rules` that matches is played.
local module_name = require("_stock.story.module_name")
local rt = require("retrace")
local rules = require("_stock.story.rules")
local story = require("_stock.story.memory")

local CLOSE = 0.01 -- pixels; a stored position is rounded by less
local ARM = 4 -- pixels past its radius at which a walker touches what it stands beside

---@class Interactable : retrace.Behaviour
---@field stand_at retrace.Vec
---@field facing number?
---@field reach number
local Interactable = rt.behaviour({
  properties = {
    stand_at = { type = "vec", doc = "Where the walker stands, as an offset from the object" },
    facing = {
      type = "angle",
      optional = true,
      doc = "The way the walker faces there; by default, toward the object",
    },
    reach = { default = 48, min = 0, doc = "How far from stand_at will do, if that is blocked" },
    rules = {
      default = "",
      check = module_name,
      doc = "A module that returns an ordered list of {when, run}",
    },
    label = { default = "", doc = "What `hover` calls it; by default the object's name" },
  },
})

function Interactable:start()
  if self.rules ~= "" then
    rules.load(self.rules) -- so that a mistake shows now, and not at the first click
  end
end

---Where the walker stands, in the world.
---@return retrace.Vec
function Interactable:spot()
  return self.object.world_position + self.stand_at
end

---Whether a walker that can get no nearer to the spot than this place is near enough. With no
---`stand_at`, an obstacle of any size is used from beside it.
---@param place retrace.Vec
---@param radius number the walker's
---@return boolean
function Interactable:is_reached_from(place, radius)
  local way = rt.vec(self:spot().x - place.x, self:spot().y - place.y)
  if way:length() <= self.reach + CLOSE then
    return true
  elseif self.stand_at:length() > 0 or not self.object:get("obstacle") then
    return false
  end
  local fingertips = place + way:normalized() * math.min(radius + ARM, way:length())
  for _, object in ipairs(rt.objects_at(fingertips)) do
    if object == self.object then
      return true
    end
  end
  return false
end

---The way to face from a place, or nil if any way will do.
---@param place retrace.Vec
---@return number?
function Interactable:facing_from(place)
  if self.facing then
    return self.facing
  end
  local way = self.object.world_position - place
  return math.abs(way.x) + math.abs(way.y) > 1 and way:angle() or nil
end

---@return boolean is_taken
function Interactable:on_click()
  local walker = story.player()
  if not (walker and walker:takes_clicks()) or walker.object == self.object then
    return false
  end
  walker:use(self.object, story.put_away())
  return true
end

---@param walker retrace.Object
---@param item? string
function Interactable:on_interact(walker, item)
  if self.rules ~= "" then
    local occasion = { walker = walker, target = self.object, on = self.object.name, using = item }
    rules.play(self.rules, occasion)
  end
end

return Interactable
