-- How one camera moves, and what it shows where. The main camera has a rig, and so has each `camera`
-- component. A rig's `values` are the simulation's; all else in it is for drawing.
local canvas = require("retrace.features.display.canvas")
local canvases = require("retrace.features.display.canvases")
local clock = require("retrace.core.sim.clock")
local native = require("retrace.base.native")
local phase = require("retrace.core.sim.phase")
local settings = require("retrace.scene.settings")
local store = require("retrace.core.store")
local vec = require("retrace.base.vec")
local wording = require("retrace.base.wording")

native.include("render/steady.h")
local C = native.C

---@class retrace.Following
---@field smoothing number
---@field offset retrace.Vec
---@field dead_zone retrace.Vec

---@class retrace.Rig
---@field values retrace.CameraState|table
---@field write fun(key: string, value: any) changes one of the values
---@field subject fun(): retrace.Object?, retrace.Following? what it follows, and how
---@field shake_key string which of the values is the shake
---@field owner? retrace.Object which has the component
---@field lens? fun(): {x: number, y: number, zoom: number}? a point of view that replaces its own in what is drawn
---@field private last number[] its x, y, zoom and angle as drawn when the tick began
---@field private steady any a C `Steady`
local Rig = {}
Rig.__index = Rig

local LOWEST_LAYER, HIGHEST_LAYER = -2 ^ 31, 2 ^ 31 - 1

---@param rig table with `values`, `write`, `subject` and `shake_key`
---@return retrace.Rig
function Rig.new(rig)
  rig.last, rig.steady = { 0, 0, 1, 0 }, native.new("Steady")
  return setmetatable(rig, Rig)
end

---@param list any
---@param count integer
---@return boolean
local function is_finite_list(list, count)
  for index = 1, count do
    local value = type(list) == "table" and #list == count and list[index]
    if type(value) ~= "number" or value - value ~= 0 then
      return false
    end
  end
  return true
end

---The check of a property that is a box.
---@param list any
---@return table?
---@return string? problem
function Rig.check_box(list)
  if not is_finite_list(list, 4) or list[3] < 0 or list[4] < 0 then
    return nil, wording.expected("{x, y, width, height}", list)
  end
  return list
end

---The check of a property that is a range of layers.
---@param list any
---@return table?
---@return string? problem
function Rig.check_layers(list)
  if not is_finite_list(list, 2) or list[1] > list[2] then
    return nil, wording.expected("{lowest, highest}", list)
  end
  return list
end

---The view's size, in whole pixels.
---@return integer width
---@return integer height
function Rig.view_size()
  local size = settings.current.view.size
  return math.floor(size.x + 0.5), math.floor(size.y + 0.5)
end

---The part of the view that it draws in.
---@return number x
---@return number y
---@return number width
---@return number height
function Rig:area()
  local area = self.values.area
  if area then
    return area[1], area[2], area[3], area[4]
  end
  return 0, 0, Rig.view_size()
end

---Makes the canvas that it draws into, as large as its area.
---@return retrace.Canvas
function Rig:make_canvas()
  local _, _, width, height = self:area()
  local name = canvases.full_name(self.values.canvas)
  return canvases.make(name, math.max(math.ceil(width), 1), math.max(math.ceil(height), 1))
end

---@param point retrace.Vec in the view
---@return boolean
function Rig:covers(point)
  local x, y, width, height = self:area()
  return point.x >= x and point.x < x + width and point.y >= y and point.y < y + height
end

---Keeps what is seen within a span, or centres it on a span that is too short.
---@param centre number
---@param reach number
---@param start number
---@param length number
---@return number
local function confine(centre, reach, start, length)
  reach = math.min(reach, length / 2)
  return math.min(math.max(centre, start + reach), start + length - reach)
end

---The point of the world at its area's centre, within the bounds and without any shake.
---@return number x
---@return number y
function Rig:centre()
  local values, _, _, width, height = self.values, self:area()
  local position, bounds = values.position, values.bounds
  local x, y = position and position.x or width / 2, position and position.y or height / 2
  if not bounds then
    return x, y
  end
  local cos, sin = math.abs(math.cos(values.angle)), math.abs(math.sin(values.angle))
  local scale = 0.5 / values.zoom
  return confine(x, (width * cos + height * sin) * scale, bounds[1], bounds[3]),
    confine(y, (width * sin + height * cos) * scale, bounds[2], bounds[4])
end

---How far the shake can move the picture now, in the view's pixels.
---@return number
function Rig:shake_strength()
  local shake = self.values[self.shake_key]
  return shake and shake.pixels * (shake.left / shake.ticks) ^ 2 or 0
end

---A weaker shake does not cut a stronger one short.
---@param pixels number
---@param seconds? number
function Rig:shake(pixels, seconds)
  local ticks = clock.ticks_in(seconds or 0.3) + 1 -- the tick that it begins in takes one
  if pixels > self:shake_strength() then
    self.write(self.shake_key, { pixels = pixels, ticks = ticks, left = ticks })
  end
end

---@private
---@return number x
---@return number y
function Rig:shaken_centre()
  local shake, x, y = self.values[self.shake_key], self:centre()
  local reach, t = self:shake_strength() / self.values.zoom, shake and shake.left or 0
  -- Waves of unrelated lengths look random, and draw nothing from the game's random stream.
  return x + reach * (0.6 * math.sin(t * 1.7) + 0.4 * math.sin(t * 2.9 + 1)),
    y + reach * (0.6 * math.cos(t * 2.1) + 0.4 * math.sin(t * 1.3 + 2))
end

---The camera as this frame shows it: between two ticks, and shaken.
---@return number x
---@return number y
---@return number zoom
---@return number angle
function Rig:drawn_pose()
  local lens = self.lens and self.lens()
  if lens then
    return lens.x, lens.y, lens.zoom, 0
  end
  local values, last, back = self.values, self.last, 1 - canvas.walk.alpha
  local x, y = self:shaken_centre()
  return x + (last[1] - x) * back,
    y + (last[2] - y) * back,
    values.zoom + (last[3] - values.zoom) * back,
    values.angle + (last[4] - values.angle) * back
end

---The drawn pose while painting, and otherwise the simulation's own, which ignores the shake.
---@private
---@return number x
---@return number y
---@return number zoom
---@return number angle
function Rig:pose()
  if phase.is_painting then
    return self:drawn_pose()
  end
  local x, y = self:centre()
  return x, y, self.values.zoom, self.values.angle
end

---The middle of its area. A lens, while it is painted with, has the whole view.
---@private
---@return retrace.Vec
function Rig:middle()
  if phase.is_painting and self.lens and self.lens() then
    return vec(Rig.view_size()) / 2
  end
  local x, y, width, height = self:area()
  return vec(x + width / 2, y + height / 2)
end

---@param point retrace.Vec
---@return retrace.Vec
function Rig:to_world(point)
  local middle, x, y, zoom, angle = self:middle(), self:pose()
  if vec(x, y) == middle and zoom == 1 and angle == 0 then
    return point -- exactly, with no rounding
  end
  return ((point - middle) / zoom):rotated(angle) + vec(x, y)
end

---@param point retrace.Vec
---@return retrace.Vec
function Rig:to_view(point)
  local x, y, zoom, angle = self:pose()
  return vec(point.x - x, point.y - point.z - y):rotated(-angle) * zoom + self:middle()
end

---Moves the canvas from the view's space into the world's.
---@param renderer any
function Rig:enter_world(renderer)
  local middle, x, y, zoom, angle = self:middle(), self:drawn_pose()
  C.canvas_transform(renderer, middle.x, middle.y, -angle, zoom, zoom)
  C.canvas_transform(renderer, -x, -y, 0, 1, 1)
end

---Says what this camera draws, and among pixel art puts it on a whole pixel.
---@param renderer any
---@param is_pixel_art boolean
function Rig:aim_walk(renderer, is_pixel_art)
  local walk, layers, target = canvas.walk, self.values.layers, self.subject()
  local has_lens = self.lens and self.lens()
  local is_following = target and store.is_alive(target) and not has_lens
  walk.followed = is_following and target and target.slot or 0
  walk.lowest_layer =
    math.min(math.max(layers and layers[1] or LOWEST_LAYER, LOWEST_LAYER), HIGHEST_LAYER)
  walk.highest_layer =
    math.min(math.max(layers and layers[2] or HIGHEST_LAYER, LOWEST_LAYER), HIGHEST_LAYER)
  if is_pixel_art and not is_following and not has_lens then
    local x, y = self:shaken_centre()
    walk.followed =
      C.steady_guess_followed(renderer, walk, self.steady, x - self.last[1], y - self.last[2])
  end
  if is_pixel_art then
    C.steady_camera(renderer, walk, self.steady)
  end
end

---Notes the pose that the coming frames are drawn on from.
function Rig:cut()
  local last = self.last
  last[1], last[2] = self:shaken_centre()
  last[3], last[4] = self.values.zoom, self.values.angle
end

---Jumps to a point, or with none to what it follows, without being drawn on the way.
---@param position? retrace.Vec
function Rig:teleport(position)
  if position then
    self.write("position", position)
  else
    self:chase(true)
  end
  self:cut()
  self.steady.followed = 0
end

---@param gap number
---@param zone number
---@return number
local function past_zone(gap, zone)
  return gap - math.min(math.max(gap, -zone / 2), zone / 2)
end

---Moves towards what it follows by a tick's worth, or all the way.
---@private
---@param at_once boolean
function Rig:chase(at_once)
  local target, following = self.subject()
  if not (target and following and store.is_alive(target)) then
    return
  end
  local goal = target.world_position + following.offset
  if store.world.heights[target.slot].height > 0 then
    goal = goal - vec(0, goal.z) -- where it is seen
  end
  local x, y = self:centre()
  local zone = at_once and vec.zero or following.dead_zone
  local is_smooth = following.smoothing > 0 and not at_once
  local share = is_smooth and 1 - math.exp(-following.smoothing * clock.DT) or 1
  self.write(
    "position",
    vec(x + past_zone(goal.x - x, zone.x) * share, y + past_zone(goal.y - y, zone.y) * share)
  )
end

---A tick's following and shaking.
function Rig:step()
  local target, shake = self.subject(), self.values[self.shake_key]
  if target and clock.runs(target.slot) then
    self:chase(false)
  end
  if shake and not clock.is_paused then
    local left = shake.left - 1
    self.write(
      self.shake_key,
      left > 0 and { pixels = shake.pixels, ticks = shake.ticks, left = left } or nil
    )
  end
end

return Rig
