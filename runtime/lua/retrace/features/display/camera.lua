-- The camera's state and motion. features/display/camera_api.lua is its public face.
local canvas = require("retrace.features.display.canvas")
local clock = require("retrace.core.sim.clock")
local native = require("retrace.base.native")
local phase = require("retrace.core.sim.phase")
local settings = require("retrace.scene.settings")
local state = require("retrace.core.sim.state")
local store = require("retrace.core.store")
local vec = require("retrace.base.vec")

local C = native.C

---@class retrace.CameraState
---@field position? retrace.Vec until it is set, the world's origin is at the view's top left
---@field zoom number
---@field angle number
---@field bounds? number[] x, y, width and height
---@field target? retrace.Object
---@field following? {smoothing: number, offset: retrace.Vec, dead_zone: retrace.Vec}
---@field shake? {pixels: number, ticks: integer, left: integer}
---@field shader? string
---@field uniforms table<string, any>

local camera = {}

camera.state_table = state.new("camera", { zoom = 1, angle = 0, uniforms = {} })

---@type retrace.CameraState
camera.values = camera.state_table.values
local values = camera.values

---A tool's own point of view, which replaces the camera in what is drawn and nowhere else.
---@type {x: number, y: number, zoom: number}?
camera.lens = nil

-- How it was drawn when the tick began.
local last_x, last_y, last_zoom, last_angle = 0, 0, 1, 0

---The view's size, in whole pixels.
---@return integer width
---@return integer height
function camera.view_size()
  local size = settings.current.view.size
  return math.floor(size.x + 0.5), math.floor(size.y + 0.5)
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

---The point of the world at the view's centre, within the bounds and without any shake.
---@return number x
---@return number y
function camera.centre()
  local width, height = camera.view_size()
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

---How far the shake can move the view now, in its pixels.
---@return number
function camera.shake_strength()
  local shake = values.shake
  return shake and shake.pixels * (shake.left / shake.ticks) ^ 2 or 0
end

---@return number x
---@return number y
local function shaken_centre()
  local x, y = camera.centre()
  local reach, t = camera.shake_strength() / values.zoom, values.shake and values.shake.left or 0
  -- Waves of unrelated lengths look random, and draw nothing from the game's random stream.
  return x + reach * (0.6 * math.sin(t * 1.7) + 0.4 * math.sin(t * 2.9 + 1)),
    y + reach * (0.6 * math.cos(t * 2.1) + 0.4 * math.sin(t * 1.3 + 2))
end

---The camera as this frame shows it: between two ticks, and shaken.
---@return number x
---@return number y
---@return number zoom
---@return number angle
function camera.drawn_pose()
  if camera.lens then
    return camera.lens.x, camera.lens.y, camera.lens.zoom, 0
  end
  local x, y = shaken_centre()
  local back = 1 - canvas.walk.alpha
  return x + (last_x - x) * back,
    y + (last_y - y) * back,
    values.zoom + (last_zoom - values.zoom) * back,
    values.angle + (last_angle - values.angle) * back
end

---The drawn pose while painting, and otherwise the simulation's own, which ignores the shake.
---@return number x
---@return number y
---@return number zoom
---@return number angle
local function pose()
  if phase.is_painting then
    return camera.drawn_pose()
  end
  local x, y = camera.centre()
  return x, y, values.zoom, values.angle
end

---@return retrace.Vec
local function view_centre()
  local width, height = camera.view_size()
  return vec(width / 2, height / 2)
end

---@param point retrace.Vec
---@return retrace.Vec
function camera.to_world(point)
  local x, y, zoom, angle = pose()
  if vec(x, y) == view_centre() and zoom == 1 and angle == 0 then
    return point -- exactly, with no rounding
  end
  return ((point - view_centre()) / zoom):rotated(angle) + vec(x, y)
end

---@param point retrace.Vec
---@return retrace.Vec
function camera.to_view(point)
  local x, y, zoom, angle = pose()
  return vec(point.x - x, point.y - point.z - y):rotated(-angle) * zoom + view_centre()
end

---Moves the canvas from the view's space into the world's.
---@param renderer any
function camera.enter_world(renderer)
  local x, y, zoom, angle = camera.drawn_pose()
  local centre = view_centre()
  C.canvas_transform(renderer, centre.x, centre.y, -angle, zoom, zoom)
  C.canvas_transform(renderer, -x, -y, 0, 1, 1)
  if settings.current.view.filter == "nearest" then
    C.canvas_snap(renderer) -- or pixel art shimmers as the camera glides
  end
end

---Says that the camera has jumped, so that it is not drawn on its way.
function camera.cut()
  last_x, last_y = shaken_centre()
  last_zoom, last_angle = values.zoom, values.angle
end

---@param gap number
---@param zone number
---@return number
local function past_zone(gap, zone)
  return gap - math.min(math.max(gap, -zone / 2), zone / 2)
end

---Moves towards the target by a tick's worth, or all the way.
---@param at_once boolean
function camera.chase(at_once)
  local target, following = values.target, values.following
  if not (target and following and store.is_alive(target)) then
    return
  end
  local goal = target.world_position + following.offset
  local x, y = camera.centre()
  local zone = at_once and vec.zero or following.dead_zone
  local is_smooth = following.smoothing > 0 and not at_once
  local share = is_smooth and 1 - math.exp(-following.smoothing * clock.DT) or 1
  values.position =
    vec(x + past_zone(goal.x - x, zone.x) * share, y + past_zone(goal.y - y, zone.y) * share)
end

---A tick's following and shaking.
function camera.step()
  if clock.is_rewinding then
    return
  end
  if values.target and clock.runs(values.target.slot) then
    camera.chase(false)
  end
  local shake = values.shake
  if shake and not clock.is_paused then
    shake.left = shake.left - 1
    values.shake = shake.left > 0 and shake or nil
  end
end

---A scene begins with its target in the middle.
function camera.start_scene()
  camera.chase(true)
  camera.cut()
end

return camera
