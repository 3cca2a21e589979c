-- The schema of an object's own fields.
local keys = require("retrace.base.keys")
local raise = require("retrace.base.raise")
local schema = require("retrace.core.schema")
local tables = require("retrace.base.tables")
local types = require("retrace.core.schema.types")
local vec = require("retrace.base.vec")
local wording = require("retrace.base.wording")

local field_schema = {}

local LARGEST = types.LARGEST
local MOST_TAGS = 256

-- Many objects have the same tags, and share one list of them. The key is its `keys.contents`.
---@type table<number, string[]>
local tag_lists = setmetatable({}, { __mode = "v" })
local NO_TAGS = {}

---@param given table
---@return string[]?
---@return string?
local function check_tags(given)
  local is_valid = tables.is_list(given) and #given <= MOST_TAGS
  for _, tag in ipairs(given) do
    is_valid = is_valid and type(tag) == "string"
  end
  if not is_valid then
    return nil, wording.expected(("a list of at most %d names"):format(MOST_TAGS), given)
  end
  if #given == 0 then
    return NO_TAGS
  end
  local tags = {}
  for _, tag in ipairs(given) do
    if not tables.index_of(tags, tag) then
      table.insert(tags, tag)
    end
  end
  local contents = keys.contents(tags)
  if contents then
    tags = tag_lists[contents] or tags
    tag_lists[contents] = tags
  end
  return tags
end

---The fields that a scene, a prefab or a tweak can give an object.
field_schema.schema = schema.new({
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

---The same as `types.check`, for one of these fields. It knows the tags that it has seen before.
---@param field retrace.Field
---@param value any
---@return any checked
---@return string? problem
function field_schema.try(field, value)
  local known = field.name == "tags" and type(value) == "table" and tag_lists[keys.contents(value)]
  if known then
    return known
  end
  return types.check(field, value)
end

---A script's value for a field, in its stored form. One that does not fit raises.
---@param name string
---@param value any
---@return any
function field_schema.check(name, value)
  local result, problem = field_schema.try(field_schema.schema.by_name[name], value)
  if problem then
    raise("%s: %s", name, problem)
  end
  return schema.value_of(result)
end

return field_schema
