-- The player's Recall, one thing at a time. The mouse points at its target. Keys and a gamepad take
-- the nearest thing ahead, and the aim button steps through the others.
local controls = require("clockwork.controls")
local draw_plate = require("clockwork.plate")
local rt = require("retrace")
local trail = require("_stock.recall.trail")

local GOLD = "#ffd166"
local REACH = 36 -- pixels between the pointer and a shape
local BEHIND = 300 -- how much further away a thing counts when the player's back is to it
local DOUBLE_CLICK = 0.35 -- seconds

---@class clockwork.Aim : retrace.Behaviour
---@field speed number
---@field quick_speed number
---@field target? retrace.Object
---@field chosen? retrace.Object
---@field recalled? retrace.Object
---@field began number
local Aim = rt.behaviour({
  properties = {
    speed = { default = 0.5, min = 0.01, doc = "How many times faster than the motion it undoes" },
    quick_speed = { default = 2, min = 0.01, doc = 'The same, for what is tagged "quick"' },
  },
  state = {
    target = { type = "object", doc = "What a press would recall" },
    chosen = { type = "object", doc = "Pointed at, or picked with the aim button" },
    recalled = { type = "object" },
    began = { default = 0, doc = "The time at which the Recall began" },
  },
  order = -1, -- before whatever moves the object, so that no tick is both moved and recalled
})

local function has_past(object)
  return object ~= nil and object:alive() and object:get("history") and #object:recall_poses(2) > 1
end

local function candidates()
  local found = {}
  for _, object in ipairs(rt.having("history")) do
    if has_past(object) then
      table.insert(found, object)
    end
  end
  return found
end

local function nearest_ahead()
  local player = assert(rt.find("player"), "the room has no player")
  local facing = player:get("platformer").facing
  local nearest, least = nil, math.huge
  for _, object in ipairs(candidates()) do
    local is_behind = (object.x - player.x) * facing < -60
    local distance = object.position:distance(player.position) + (is_behind and BEHIND or 0)
    if distance < least then
      nearest, least = object, distance
    end
  end
  return nearest
end

local function candidate_after(present)
  local all = candidates()
  for index, object in ipairs(all) do
    if object == present then
      return all[index % #all + 1]
    end
  end
  return all[1]
end

function Aim:find_target()
  if controls.is_mouse() then
    local pointed = rt.history.nearest(rt.input.pointer(), REACH)
    self.chosen = has_past(pointed) and pointed or nil
    return self.chosen
  end
  if controls.pressed("aim") then
    self.chosen = candidate_after(self.target)
    rt.audio.play("sounds/click.wav")
  end
  self.chosen = has_past(self.chosen) and self.chosen or nil
  return self.chosen or nearest_ahead()
end

-- A press on what is being recalled lets it go. So does starting on something else.
function Aim:press(target)
  local stopped = self.recalled
  if target == stopped and rt.time() - self.began < DOUBLE_CLICK then
    return
  end
  self.recalled = nil
  if stopped then
    stopped:stop_recall()
  end
  local speed = target:has_tag("quick") and self.quick_speed or self.speed
  if target ~= stopped and target:recall(speed) then
    self.recalled, self.began = target, rt.time()
    rt.audio.play("sounds/recall.wav")
  end
end

function Aim:update()
  if self.recalled and not (has_past(self.recalled) and self.recalled:recalling()) then
    self.recalled = nil
  end
  self.target = self:find_target()
  if self.target and controls.pressed("recall") then
    self:press(self.target)
  end
end

-- An arrow that turns anticlockwise marks whatever can be recalled.
local function draw_badge(x, y)
  rt.draw.push(x, y, -2 * rt.draw.time())
  rt.draw.circle(0, 0, 13, "#101820c0")
  rt.draw.arc(0, 0, 7, 0, 4.6, { color = GOLD, width = 2 })
  rt.draw.polygon({ 2.5, 0.5, 11.5, 0.5, 7, -6 }, GOLD)
  rt.draw.pop()
end

function Aim:draw()
  if has_past(self.recalled) then
    trail.draw(self.recalled, 1)
  end
  for _, object in ipairs(candidates()) do
    local x, y = rt.draw.pose(object)
    y = object:get("clockwork/loose") and y or y - 44 -- a rider would hide a mark above a crate
    local is_idle = object ~= self.recalled
    if is_idle and object == self.target then
      trail.draw(object, 0.5)
    end
    if is_idle and object == self.target and not controls.is_mouse() then
      draw_plate("{recall}", x, y, { size = 14, color = GOLD, outline = GOLD })
    elseif is_idle then
      draw_badge(x, y)
    end
  end
end

return Aim
