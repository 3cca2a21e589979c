-- The schema of an object's own fields.
local raise = require("retrace.base.raise")
local schema = require("retrace.core.schema")
local tables = require("retrace.base.tables")
local types = require("retrace.core.schema.types")
local vec = require("retrace.base.vec")
local wording = require("retrace.base.wording")

local field_schema = {}

local LARGEST = types.LARGEST
local MOST_TAGS = 256

-- Many objects have the same tags, and share one list of them. The key is the tags joined.
local tag_lists = setmetatable({}, { __mode = "v" })
local is_checked = setmetatable({}, { __mode = "k" })
local NO_TAGS = {}

---@param given table
---@return string[]?
---@return string?
local function check_tags(given)
  local known = tables.is_list(given) and #given == 1 and tag_lists[given[1]]
  if known and #known == 1 then
    return known
  end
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
  local key = table.concat(tags, "\0")
  tags = tag_lists[key] or tags
  tag_lists[key], is_checked[tags] = tags, true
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

---A script's value for a field, in its stored form. One that does not fit raises.
---@param name string
---@param value any
---@return any
function field_schema.check(name, value)
  -- A shared list of tags has been checked already, and spawning passes those often.
  if name == "tags" and type(value) == "table" and is_checked[value] then
    return value
  end
  local result, problem = types.check(field_schema.schema.by_name[name], value)
  if problem then
    raise("%s: %s", name, problem)
  end
  return schema.value_of(result)
end

return field_schema
