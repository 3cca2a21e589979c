-- The cameras: the main one, whose public face is camera_api.lua, and those of `camera` components.
local Rig = require("retrace.features.display.camera_rig")
local clock = require("retrace.core.sim.clock")
local native = require("retrace.base.native")
local schema = require("retrace.core.schema")
local state = require("retrace.core.sim.state")
local store = require("retrace.core.store")

local C = native.C

---@class retrace.CameraState
---@field position? retrace.Vec until it is set, the world's origin is at the view's top left
---@field zoom number
---@field angle number
---@field bounds? number[] x, y, width and height
---@field area? number[] the same, of the view
---@field layers? number[] the lowest and the highest
---@field enabled? boolean nil is true
---@field target? retrace.Object
---@field following? retrace.Following
---@field shake? {pixels: number, ticks: integer, left: integer}
---@field shader? string
---@field uniforms table<string, any>

local camera = {}

---The declaration of a table that has just these fields.
---@param fields table<string, any>
---@return table
local function record_of(fields)
  local described = schema.new(fields)
  local function check(given)
    local checked, problem = schema.check(described, given)
    return checked and schema.fill(described, checked), problem
  end
  return { type = "table", optional = true, check = check }
end

local SAVED_FIELDS = {
  position = { type = "vec" },
  zoom = { default = 1, min = 0.0001, max = 10000 },
  angle = { type = "angle" },
  bounds = { type = "table", optional = true, check = Rig.check_box },
  area = { type = "table", optional = true, check = Rig.check_box },
  layers = { type = "table", optional = true, check = Rig.check_layers },
  enabled = true,
  target = { type = "object" },
  following = record_of({
    smoothing = { default = 8, min = 0 },
    offset = { type = "vec" },
    dead_zone = { type = "vec", min = 0 },
  }),
  shake = record_of({
    pixels = 0,
    ticks = { type = "integer", min = 1 },
    left = { type = "integer", min = 0 },
  }),
  shader = { type = "asset" },
  uniforms = {},
}

camera.state_table = state.new(
  "camera",
  { zoom = 1, angle = 0, uniforms = {} },
  { fields = SAVED_FIELDS }
)

---@type retrace.CameraState
camera.values = camera.state_table.values
local values = camera.values

---A tool's own point of view, which replaces the cameras in what is drawn and nowhere else.
---@type {x: number, y: number, zoom: number}?
camera.lens = nil

camera.main = Rig.new({
  values = values,
  shake_key = "shake",
  write = function(key, value)
    values[key] = value
  end,
  subject = function()
    return values.target, values.following
  end,
  lens = function()
    return camera.lens
  end,
})

---The rigs of the `camera` components.
---@type table<integer, retrace.Rig>
camera.by_slot = {}

---The one that is drawing the world; at other times the main one.
camera.drawing = camera.main

camera.view_size = Rig.view_size

---@param a retrace.Rig
---@param b retrace.Rig
---@return boolean
local function is_behind(a, b)
  local first, second = assert(a.owner), assert(b.owner)
  if first.layer ~= second.layer then
    return first.layer < second.layer
  end
  return first.spawn_number < second.spawn_number
end

local NONE = {}

---The enabled components whose objects have this flag, from back to front.
---@param flag integer
---@return retrace.Rig[]
local function components_with(flag)
  if not next(camera.by_slot) then
    return NONE
  end
  local rigs = {}
  for slot, rig in next, camera.by_slot do
    rigs[#rigs + 1] = rig.values.enabled and store.has(slot, flag) and rig or nil
  end
  table.sort(rigs, is_behind)
  return rigs
end

---The components that draw, from back to front.
---@return retrace.Rig[]
function camera.others()
  return components_with(C.OBJECT_SHOWN)
end

---The point of the world at the main camera's centre.
---@return number x
---@return number y
function camera.centre()
  return camera.main:centre()
end

---The place in the world under a pointer, through the topmost camera that is there.
---@param point retrace.Vec
---@return retrace.Vec
function camera.to_world(point)
  local topmost = camera.main
  for _, rig in ipairs(camera.others()) do
    if rig.values.pointer and not rig.values.canvas and rig:covers(point) then
      topmost = rig
    end
  end
  return topmost:to_world(point)
end

---Notes the poses that the coming frames are drawn on from.
function camera.cut()
  camera.main:cut()
  for _, rig in next, camera.by_slot do
    rig:cut()
  end
end

---A tick's following and shaking.
function camera.step()
  if clock.is_rewinding then
    return
  end
  camera.main:step()
  for _, rig in ipairs(components_with(C.OBJECT_IN_PLAY)) do
    rig:step()
  end
end

---A scene begins with each target in the middle.
---@param is_loaded? boolean true leaves them where a save has put them
function camera.start_scene(is_loaded)
  for _, rig in ipairs({ camera.main, unpack(components_with(C.OBJECT_ALIVE)) }) do
    if is_loaded then
      rig:cut()
    else
      rig:teleport()
    end
  end
end

return camera
