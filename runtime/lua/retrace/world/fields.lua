-- An object's own fields: their schema, and how each is read from and written to the store.
-- Getters and setters take a slot whose handle has been checked.
local index = require("retrace.world.index")
local native = require("retrace.native")
local plain = require("retrace.schema.plain")
local raise = require("retrace.base.raise")
local schema = require("retrace.schema.schema")
local store = require("retrace.world.store")
local tables = require("retrace.base.tables")
local types = require("retrace.schema.types")
local vec = require("retrace.base.vec")
local wording = require("retrace.base.wording")

local C, world, mark = native.C, store.world, store.mark
local positions, angles, spins = world.position, world.angle, world.spin
local LARGEST = types.LARGEST
local MOST_TAGS = 256

local fields = {}

-- Many objects have the same tags, and share one list of them.
local tag_lists = setmetatable({}, { __mode = "v" })

---@param given table
---@return string[]?
---@return string?
local function check_tags(given)
  local tags, is_valid = {}, tables.is_list(given)
  for _, tag in ipairs(given) do
    is_valid = is_valid and type(tag) == "string" and #tags < MOST_TAGS
    tags[#tags + 1] = is_valid and not tables.index_of(tags, tag) and tag or nil
  end
  if not is_valid then
    return nil, wording.expected(("a list of at most %d names"):format(MOST_TAGS), given)
  end
  local key = tags[1] and table.concat(tags, "\0") or false
  tag_lists[key] = tag_lists[key] or tags
  return tag_lists[key] or tags
end

---The fields that a scene, a prefab or a tweak can give an object.
fields.schema = schema.new({
  name = { type = "string", optional = true, doc = "What rt.find and paths call it" },
  tags = { default = {}, check = check_tags, doc = "Names of groups, for rt.tagged" },
  position = { default = vec.zero, doc = "Relative to the parent; z lifts the drawn image" },
  angle = { type = "angle", min = -LARGEST, max = LARGEST, doc = "Clockwise; 0 faces right" },
  scale = { default = vec(1, 1), uniform = true, doc = "One number, or one for each axis" },
  velocity = { default = vec.zero, doc = "Pixels a second" },
  spin = { type = "angle", min = -LARGEST, max = LARGEST, doc = "Radians a second" },
  layer = { type = "integer", min = -1e9, max = 1e9, doc = "Higher layers are drawn on top" },
  visible = { default = true, doc = "Whether it and its children are drawn" },
  active = { default = true, doc = "Whether it and its children take part in anything" },
  timeless = { default = false, doc = "It goes on forwards while the world rewinds" },
  runs_paused = { default = false, doc = "It goes on while the game is paused" },
})

---@type table<string, fun(slot: integer): any>
local get = {}
---@type table<string, fun(slot: integer, value: any)>
local set = {}
fields.get, fields.set = get, set

---@param name string
---@param value any
---@return any
local function checked(name, value)
  local result, problem = types.check(fields.schema.by_name[name], value)
  if problem then
    raise("%s: %s", name, problem)
  end
  return schema.value_of(result)
end

---@param name string
---@param value any
local function require_number(name, value)
  if type(value) ~= "number" or not (value >= -LARGEST and value <= LARGEST) then
    raise("%s: %s", name, wording.expected("a finite number", value))
  end
end

---@param name string
---@param value any
---@return retrace.Vec
local function finite_vec(name, value)
  local v = vec.convert(value)
  if v and math.abs(v.x) + math.abs(v.y) + math.abs(v.z) <= LARGEST then
    return v
  end
  return checked(name, value)
end

-- These are written out one by one: closures that share their code compile to slower traces.

function get.x(slot)
  return positions[slot].x
end

function get.y(slot)
  return positions[slot].y
end

function get.z(slot)
  return positions[slot].z
end

function get.angle(slot)
  return angles[slot]
end

function get.spin(slot)
  return spins[slot]
end

function set.x(slot, value)
  require_number("x", value)
  positions[slot].x = value
  mark(slot)
end

function set.y(slot, value)
  require_number("y", value)
  positions[slot].y = value
  mark(slot)
end

function set.z(slot, value)
  require_number("z", value)
  positions[slot].z = value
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

---@param stored any a Float3
---@return retrace.Vec
local function load_vec(stored)
  return vec(stored.x, stored.y, stored.z)
end

---@param stored any a Float3
---@param value retrace.Vec
local function store_vec(stored, value)
  stored.x, stored.y, stored.z = value.x, value.y, value.z
end

local velocities, scales = world.velocity, world.scale

function get.position(slot)
  return load_vec(positions[slot])
end

function get.velocity(slot)
  return load_vec(velocities[slot])
end

function get.scale(slot)
  return load_vec(scales[slot])
end

function set.position(slot, value)
  store_vec(positions[slot], finite_vec("position", value))
  mark(slot)
end

function set.velocity(slot, value)
  store_vec(velocities[slot], finite_vec("velocity", value))
  mark(slot)
end

function set.scale(slot, value)
  local scale = finite_vec("scale", type(value) == "number" and vec(value, value) or value)
  store_vec(scales[slot], vec(scale.x, scale.y))
  mark(slot)
end

local families = world.family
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
  return families[slot].parent == 0 and angles[slot] or pose_of(slot).angle
end

function set.world_position(slot, value)
  local target = finite_vec("position", value)
  if families[slot].parent ~= 0 then
    local parent = pose_of(families[slot].parent)
    local offset = (target - { parent.position.x, parent.position.y, parent.z }):rotated(
      -parent.angle
    )
    local scale_x, scale_y = parent.scale.x, parent.scale.y
    target = vec(
      scale_x ~= 0 and offset.x / scale_x or 0,
      scale_y ~= 0 and offset.y / scale_y or 0,
      offset.z
    )
  end
  set.position(slot, target)
end

function set.world_angle(slot, value)
  if families[slot].parent == 0 then
    return set.angle(slot, value)
  end
  require_number("world_angle", value)
  local parent = pose_of(families[slot].parent)
  local is_mirrored = (parent.scale.x < 0) ~= (parent.scale.y < 0)
  set.angle(slot, is_mirrored and parent.angle - value or value - parent.angle)
end

function get.layer(slot)
  return world.layer[slot]
end

function set.layer(slot, value)
  C.world_set_layer(world, slot, checked("layer", value))
end

local FLAGS = {
  visible = C.OBJECT_VISIBLE,
  active = C.OBJECT_ACTIVE,
  timeless = C.OBJECT_TIMELESS,
  runs_paused = C.OBJECT_RUNS_PAUSED,
}

for name, flag in next, FLAGS do
  get[name] = function(slot)
    return store.has(slot, flag)
  end
  set[name] = function(slot, value)
    C.world_set_flag(world, slot, flag, checked(name, value))
  end
end

function get.name(slot)
  return store.names[slot] or nil
end

function set.name(slot, value)
  index.relabel(
    store.objects[slot] --[[@as any]],
    checked("name", value) or false,
    store.tags[slot]
  )
end

function get.tags(slot)
  return tables.copy(store.tags[slot] or {})
end

function set.tags(slot, value)
  local is_checked = type(value) == "table" and tag_lists[value[1]] == value
  index.relabel(
    store.objects[slot] --[[@as any]],
    store.names[slot],
    is_checked and value or checked("tags", value)
  )
end

function get.parent(slot)
  return store.objects[families[slot].parent] or nil
end

function set.parent(slot, parent)
  if parent ~= nil and not (store.is_object(parent) and store.is_alive(parent)) then
    raise("parent: %s", wording.expected("a living object or nil", parent))
  elseif not C.world_set_parent(world, slot, parent and parent.slot or 0) then
    local message = "parent: an object cannot be inside itself, or more than %d levels deep"
    raise(message, C.WORLD_MAX_DEPTH)
  end
end

-- Rewind finds changes to the transform by itself, and has to be told of these.
for _, name in ipairs({ "layer", "visible", "active", "runs_paused", "name", "tags", "parent" }) do
  local store_value = set[name]
  set[name] = function(slot, value)
    local old = store.journal and get[name](slot)
    store_value(slot, value)
    if store.journal and not plain.equal(old, get[name](slot)) then
      store.journal:changing(store.objects[slot] --[[@as retrace.Object]], name, old)
    end
  end
end

function get.children(slot)
  local children, child = {}, families[slot].first_child
  while child ~= 0 do
    children[#children + 1] = store.objects[child]
    child = families[child].next_sibling
  end
  return children
end

function get.components(slot)
  local by_name = {}
  for name, component in next, store.components[slot] do
    by_name[name] = type(name) == "string" and component or nil
  end
  return by_name
end

function get.prefab(slot)
  local entry = store.entries[slot]
  return entry and entry.base.prefab or nil
end

return fields
