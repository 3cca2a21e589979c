-- How Recall looks: a glowing line along the way back, with ghosts of the object on it.
local rt = require("retrace")

local GOLD = "#ffd166"
local MOST_POSES = 7200 -- the far end of a longer history is not drawn
local MOST_GHOSTS = 40
local LINE_STEP = 3 -- pixels; nearer points add nothing to the line

local trail = {}

---About how far the object reaches from its centre.
---@param object retrace.Object
---@return number
local function radius_of(object)
  local shape = object:get("shape")
  local radius = 16
  if shape then
    if shape.radius then
      radius = shape.radius
    elseif shape.length then
      radius = shape.length / 2
    else
      radius = shape.size and shape.size:length() / 2 or 0
    end
    for _, point in ipairs(shape.points or {}) do
      radius = math.max(radius, point:length())
    end
  end
  return math.max(8, radius * math.abs(object.scale.x), radius * math.abs(object.scale.y))
end

---How far above its foot the middle of an object with a height is.
---@param object retrace.Object
---@return number
local function waist_of(object)
  local body = object:get("body")
  return body and body.height / 2 or 0
end

---Draws the object's likeness at the origin.
---@param object retrace.Object
---@param opacity number
local function draw_likeness(object, opacity)
  local shape, sprite = object:get("shape"), object:get("sprite")
  local style =
    { color = rt.draw.color(GOLD, 0.14), outline = GOLD, width = 1.5, opacity = opacity }
  if sprite and sprite.image then
    rt.draw.image(sprite.image, 0, 0, { color = GOLD, anchor = sprite.anchor, opacity = opacity })
  elseif not shape then
    rt.draw.circle(0, 0, 6, style)
  elseif shape.points then
    rt.draw.polygon(shape.points, style)
  elseif shape.size then
    style.radius = shape.corner_radius
    rt.draw.rect(-shape.size.x / 2, -shape.size.y / 2, shape.size.x, shape.size.y, style)
  elseif shape.length then
    rt.draw.line(-shape.length / 2, 0, shape.length / 2, 0, { color = GOLD, opacity = opacity })
  else
    rt.draw.circle(0, 0, shape.radius or 6, style)
  end
end

---@param object retrace.Object
---@param pose retrace.RecallPose
---@param opacity number
local function draw_ghost(object, pose, opacity)
  rt.draw.push(pose.position.x, pose.position.y - pose.position.z, pose.angle)
  rt.draw.scale(object.scale.x, object.scale.y)
  draw_likeness(object, opacity)
  rt.draw.pop()
end

---Ghosts are spaced from the far end, so they hold still while the object comes back through them.
---@param object retrace.Object
---@param poses retrace.RecallPose[]
---@param strength number
local function draw_ghosts(object, poses, strength)
  local spacing, ghosts = math.max(48, 1.6 * radius_of(object)), { poses[#poses] }
  for index = #poses - 1, 2, -1 do
    if poses[index].position:distance(ghosts[#ghosts].position) >= spacing then
      table.insert(ghosts, poses[index])
    end
  end
  draw_ghost(object, ghosts[1], 0.9 * strength)
  for index = math.max(2, #ghosts - MOST_GHOSTS), #ghosts do
    draw_ghost(object, ghosts[index], 0.35 * strength)
  end
end

---One line for each stretch between teleports.
---@param poses retrace.RecallPose[]
---@param strength number
local function draw_lines(poses, strength)
  local style = { color = GOLD, width = 2.5, glow = 9, round = true, opacity = strength }
  local points = {}
  for index, pose in ipairs(poses) do
    local point = rt.vec(pose.position.x, pose.position.y - pose.position.z)
    local ends = pose.teleported or index == #poses
    if #points == 0 or ends or point:distance(points[#points]) >= LINE_STEP then
      table.insert(points, point)
    end
    if ends then
      rt.draw.polyline(points, style)
      points = {}
    end
  end
end

---Draws the way that a Recall takes the object, or would.
---@param object retrace.Object
---@param strength number from 0 to 1
function trail.draw(object, strength)
  local poses = object:recall_poses(MOST_POSES)
  if object.parent then
    rt.draw.push(object.parent)
  else
    rt.draw.push()
  end
  rt.draw.translate(0, -waist_of(object))
  rt.draw.blend("add")
  draw_lines(poses, strength)
  if #poses > 1 then
    draw_ghosts(object, poses, strength)
  end
  rt.draw.pop()

  rt.draw.push(object)
  rt.draw.translate(rt.vec(0, -waist_of(object)):rotated(-object.world_angle))
  rt.draw.blend("add")
  draw_likeness(object, 1)
  rt.draw.pop()
  local x, y = rt.draw.pose(object)
  rt.draw.glow(
    x,
    y - waist_of(object),
    2.2 * radius_of(object),
    { color = GOLD, opacity = 0.35 * strength }
  )
end

---Draws a ring round the object that closes as a cooldown ends.
---@param object retrace.Object
---@param charge number from 0 to 1
function trail.draw_charge(object, charge)
  local x, y = rt.draw.pose(object)
  local top = -math.pi / 2
  local style = { color = GOLD, width = 2, opacity = 0.7 }
  rt.draw.arc(
    x,
    y - waist_of(object),
    radius_of(object) + 6,
    top,
    top + 2 * math.pi * charge,
    style
  )
end

return trail
