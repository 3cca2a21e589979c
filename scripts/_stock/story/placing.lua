-- Finds room in the view for labels and speech, clear of the things that they are about.
local rt = require("retrace")

local vec = rt.vec

local MARGIN = 16
local FOOTER = 56 -- where a game's own hints and buttons usually are
local STEP = 36
local DISTANCE_COST = 30 -- moving a pixel away is as bad as covering this many
local WAY_WIDTH, CROSSING_COST = 40, 4 -- what lies between would seem to be what is meant

---@class story.Box
---@field left number
---@field top number
---@field right number
---@field bottom number

local placing = {}

---Points that reach as far as the object's shape does, in its own space.
---@param object retrace.Object
---@return retrace.Vec[]
local function extremes(object)
  local shape = object:get("shape")
  if not shape then
    return { vec.zero }
  elseif shape.points or shape.quads then
    return shape.points or shape.quads
  end
  local half = shape.radius and vec(shape.radius, shape.radius)
    or (shape.length and vec(shape.length, 0) or shape.size or vec(32, 32)) / 2
  return { half, -half, vec(half.x, -half.y), vec(-half.x, half.y) }
end

---The box in the view round an object's shape, and round a speaker up to its mouth.
---@param object retrace.Object
---@return story.Box
function placing.box_of(object)
  local x, y, angle = rt.draw.pose(object)
  local box = { left = math.huge, top = math.huge, right = -math.huge, bottom = -math.huge }
  local function include(at)
    box.left, box.right = math.min(box.left, at.x), math.max(box.right, at.x)
    box.top, box.bottom = math.min(box.top, at.y), math.max(box.bottom, at.y)
  end
  for _, point in ipairs(extremes(object)) do
    include(rt.camera.to_view(vec(x, y) + (point * object.scale):rotated(angle)))
  end
  local speaker = object:get("speaker")
  if speaker and not object:get("shape") then
    local across = vec(speaker.mouth.y / 5, 0)
    include(rt.camera.to_view(vec(x, y) + speaker.mouth + across))
    include(rt.camera.to_view(vec(x, y) + speaker.mouth - across))
  end
  return box
end

---The boxes of all that can be used or can speak.
---@return story.Box[]
function placing.things()
  local boxes = {}
  for _, component in ipairs({ "interactable", "speaker" }) do
    for _, object in ipairs(rt.having(component)) do
      if object.active then
        table.insert(boxes, placing.box_of(object))
      end
    end
  end
  return boxes
end

---@param box story.Box
---@param others story.Box[]
---@return number area
local function covered(box, others)
  local area = 0
  for _, other in ipairs(others) do
    local width = math.min(box.right, other.right) - math.max(box.left, other.left)
    local height = math.min(box.bottom, other.bottom) - math.max(box.top, other.top)
    area = area + math.max(0, width) * math.max(0, height)
  end
  return area
end

---A box of this size, as near this middle as the view allows.
---@param middle retrace.Vec
---@param size retrace.Vec
---@return story.Box
local function fitted(middle, size)
  local width, height = rt.window.size()
  local left = math.max(MARGIN, math.min(middle.x - size.x / 2, width - MARGIN - size.x))
  local top = math.max(MARGIN, math.min(middle.y - size.y / 2, height - FOOTER - size.y))
  left, top = math.floor(left), math.floor(top)
  return { left = left, top = top, right = left + size.x, bottom = top + size.y }
end

---The strip from a box to the tip, along which the eye, or a bubble's tail, has to go.
---@param box story.Box
---@param tip retrace.Vec
---@return story.Box
local function way_between(box, tip)
  local x = math.max(box.left, math.min(tip.x, box.right))
  local y = math.max(box.top, math.min(tip.y, box.bottom))
  return {
    left = math.min(x, tip.x) - WAY_WIDTH / 2,
    right = math.max(x, tip.x) + WAY_WIDTH / 2,
    top = math.min(y, tip.y),
    bottom = math.max(y, tip.y),
  }
end

---The boxes but for that of the thing at the tip.
---@param boxes story.Box[]
---@param tip retrace.Vec
---@return story.Box[]
local function bystanders(boxes, tip)
  local below = { left = tip.x - 1, right = tip.x + 1, top = tip.y, bottom = tip.y + STEP }
  local others = {}
  for _, box in ipairs(boxes) do
    if covered(below, { box }) == 0 then
      table.insert(others, box)
    end
  end
  return others
end

---The best place for a box of this size: just over `tip`, or else near it where it covers least.
---@param size retrace.Vec
---@param tip retrace.Vec
---@param avoided story.Box[]
---@return story.Box
function placing.near(size, tip, avoided)
  local wanted = tip - vec(0, size.y / 2)
  local best, least = fitted(wanted, size), math.huge
  local others = bystanders(avoided, tip)
  local columns = math.ceil(size.x / 2 / STEP) + 2
  for row = -4, 8 do
    for column = -columns, columns do
      local box = fitted(wanted + vec(column, row) * STEP, size)
      local gap_x = math.max(box.left - tip.x, 0, tip.x - box.right)
      local gap_y = math.max(box.top - tip.y, 0, tip.y - box.bottom)
      local away = vec(gap_x, gap_y):length() + vec(column, row):length() * STEP / 8
      local crossed = covered(way_between(box, tip), others)
      local cost = covered(box, avoided) + crossed * CROSSING_COST + away * DISTANCE_COST
      if cost < least then
        best, least = box, cost
      end
    end
  end
  return best
end

return placing
