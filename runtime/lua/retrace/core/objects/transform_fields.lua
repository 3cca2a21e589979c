-- Reads and writes an object's position, angle, scale and velocity. This is the hottest code in the
-- runtime: in a compiled update, each of these becomes a few loads and stores.
local ffi = require("ffi")
local field_schema = require("retrace.core.objects.field_schema")
local native = require("retrace.base.native")
local raise = require("retrace.base.raise")
local store = require("retrace.core.store")
local types = require("retrace.core.schema.types")
local vec = require("retrace.base.vec")
local wording = require("retrace.base.wording")

local C, mark, checked = native.C, store.mark, field_schema.check
local LARGEST = types.LARGEST
local abs, type = math.abs, type

---@type any, any, any, any, any, any, any
local world, angles, spins, families, positions, scales, velocities

---@param created any the `World *`
local function open(created)
  world, angles, spins, families = created, created.angle, created.spin, created.family
  -- Columns of Float3 are seen as plain floats, three to a slot: in interpreted code, indexing an
  -- array of structs allocates a reference.
  positions = ffi.cast("float *", world.position)
  scales = ffi.cast("float *", world.scale)
  velocities = ffi.cast("float *", world.velocity)
end

---@type table<string, fun(slot: integer): any>
local get = {}
---@type table<string, fun(slot: integer, value: any)>
local set = {}

---@param name string
---@param value any
local function require_number(name, value)
  if type(value) ~= "number" or not (value >= -LARGEST and value <= LARGEST) then
    raise("%s: %s", name, wording.expected("a finite number", value))
  end
end

---A vec or `{x, y, z?}` that the store can hold. The schema takes other forms too.
---@param value any
---@return retrace.Vec?
local function usual_vec(value)
  local v = vec.convert(value)
  return v and abs(v.x) + abs(v.y) + abs(v.z) <= LARGEST and v or nil
end

---@param name string
---@param value any
---@return retrace.Vec
local function finite_vec(name, value)
  return usual_vec(value) or checked(name, value)
end

---Where a slot's three floats begin. A sum stays an integer in compiled code, as a product would not.
---@param slot integer
---@return integer
local function first(slot)
  return slot + slot + slot
end

-- These are written out one by one: closures that share their code compile to slower traces.

function get.x(slot)
  return positions[first(slot)]
end

function get.y(slot)
  return positions[first(slot) + 1]
end

function get.z(slot)
  return positions[first(slot) + 2]
end

function get.angle(slot)
  return angles[slot]
end

function get.spin(slot)
  return spins[slot]
end

function set.x(slot, value)
  require_number("x", value)
  positions[first(slot)] = value
  mark(slot)
end

function set.y(slot, value)
  require_number("y", value)
  positions[first(slot) + 1] = value
  mark(slot)
end

function set.z(slot, value)
  require_number("z", value)
  positions[first(slot) + 2] = value
  mark(slot)
end

function set.angle(slot, value)
  value = type(value) == "string" and checked("angle", value) or value
  require_number("angle", value)
  angles[slot] = value
  mark(slot)
end

function set.spin(slot, value)
  require_number("spin", value)
  spins[slot] = value
  mark(slot)
end

---@param column any
---@param slot integer
---@return retrace.Vec
local function load_vec(column, slot)
  return vec(column[first(slot)], column[first(slot) + 1], column[first(slot) + 2])
end

---@param column any
---@param slot integer
---@param value retrace.Vec
local function store_vec(column, slot, value)
  column[first(slot)], column[first(slot) + 1], column[first(slot) + 2] = value.x, value.y, value.z
end

function get.position(slot)
  return load_vec(positions, slot)
end

function get.velocity(slot)
  return load_vec(velocities, slot)
end

function get.scale(slot)
  return load_vec(scales, slot)
end

function set.position(slot, value)
  store_vec(positions, slot, finite_vec("position", value))
  mark(slot)
end

function set.velocity(slot, value)
  store_vec(velocities, slot, finite_vec("velocity", value))
  mark(slot)
end

function set.scale(slot, value)
  local scale = finite_vec("scale", type(value) == "number" and vec(value, value) or value)
  store_vec(scales, slot, vec(scale.x, scale.y))
  mark(slot)
end

---Each gives a checked vec to an object that has just been made, and so is marked already.
---@type table<string, fun(slot: integer, x: number, y: number, z: number)>
local begin = {}

function begin.position(slot, x, y, z)
  positions[first(slot)], positions[first(slot) + 1], positions[first(slot) + 2] = x, y, z
end

function begin.velocity(slot, x, y, z)
  velocities[first(slot)], velocities[first(slot) + 1], velocities[first(slot) + 2] = x, y, z
end

function begin.scale(slot, x, y)
  scales[first(slot)], scales[first(slot) + 1] = x, y
end

local last_pose = native.new("Pose")

---@param slot integer
---@return any pose a `Pose`, valid until the next call
local function pose_of(slot)
  C.world_read_pose(world, slot, last_pose)
  return last_pose
end

function get.world_position(slot)
  if families[slot].parent == 0 then
    return get.position(slot)
  end
  local pose = pose_of(slot)
  return vec(pose.position.x, pose.position.y, pose.z)
end

function get.world_angle(slot)
  return families[slot].parent == 0 and angles[slot] or C.world_heading(world, slot, 1)
end

---@param length number
---@param scale number
---@return number
local function unscaled(length, scale)
  return scale ~= 0 and length / scale or 0
end

function set.world_position(slot, value)
  local target = finite_vec("position", value)
  if families[slot].parent ~= 0 then
    local parent = pose_of(families[slot].parent)
    local origin = vec(parent.position.x, parent.position.y, parent.z)
    local offset = (target - origin):rotated(-parent.angle)
    local y = unscaled(offset.y, parent.scale.y)
    target = vec(unscaled(offset.x - y * parent.shear, parent.scale.x), y, offset.z)
  end
  set.position(slot, target)
end

function set.world_angle(slot, value)
  if families[slot].parent == 0 then
    return set.angle(slot, value)
  end
  require_number("world_angle", value)
  set.angle(slot, C.pose_angle_to_local(pose_of(families[slot].parent), value))
end

return { open = open, get = get, set = set, begin = begin, usual_vec = usual_vec }
