-- What a scene says besides its objects.
local json = require("retrace.base.json")
local native = require("retrace.base.native")
local schema = require("retrace.core.schema")
local sources = require("retrace.project.sources")
local tables = require("retrace.base.tables")
local types = require("retrace.core.schema.types")
local vec = require("retrace.base.vec")

local C = native.C

---@class retrace.ViewSettings
---@field size retrace.Vec
---@field background retrace.Color
---@field filter "nearest"|"linear"
---@field y_sort boolean
---@field integer_scale boolean
---@field low_resolution boolean
---@field sharp_interface boolean
---@field shader? string
---@field shade_interface boolean

---@class retrace.Settings
---@field gravity retrace.Vec
---@field view retrace.ViewSettings
---@field pool {reserve: integer, limit: integer}
---@field rewind? {seconds: number, megabytes: number}

local settings = {}

settings.gravity = schema.field("gravity", { default = vec.zero, doc = "Pixels a second squared" })

---@type table<string, retrace.Schema>
settings.sections = {
  view = schema.new({
    size = {
      default = vec(1280, 720),
      min = 1,
      max = 8192,
      doc = "In pixels; the window scales it",
    },
    background = { default = "#101820", doc = "The colour behind everything" },
    filter = {
      default = "linear",
      options = { "nearest", "linear" },
      doc = "How images are scaled",
    },
    y_sort = { default = false, doc = "Within a layer, draw what is lower on screen in front" },
    integer_scale = { default = false, doc = "Scale the view by whole numbers, for pixel art" },
    low_resolution = {
      default = false,
      doc = "Draw in the view's own pixels and magnify those; the filter is nearest",
    },
    sharp_interface = {
      default = false,
      doc = "With low_resolution, draw the interface at the screen's resolution",
    },
    shader = { type = "asset", doc = "A fragment shader for the whole screen" },
    shade_interface = { default = true, doc = "Whether that shader covers the interface too" },
  }),
  pool = schema.new({
    reserve = {
      type = "integer",
      min = 0,
      max = C.WORLD_MAX_OBJECTS,
      doc = "How many objects to commit memory for at once",
    },
    limit = {
      type = "integer",
      default = C.WORLD_DEFAULT_LIMIT,
      min = 1,
      max = C.WORLD_MAX_OBJECTS,
      doc = "The most objects that may exist together",
    },
  }),
  rewind = schema.new({
    seconds = { default = 60, min = 0, max = 86400, doc = "How far back the world can go" },
    megabytes = {
      default = 64,
      min = 0.001,
      max = 4096,
      doc = "The most memory that the past may take",
    },
  }),
}

---@param section any
---@return boolean
local function is_absent(section)
  return not section or section == json.null
end

---@param raw table a scene
---@return retrace.Settings?
---@return retrace.Problem?
function settings.check(raw)
  local given_gravity = raw.gravity
  if given_gravity == nil then
    given_gravity = vec.zero
  end
  local gravity, message = types.check(settings.gravity, given_gravity)
  if message then
    return nil, sources.problem(message, "gravity")
  end
  local result = { gravity = gravity }
  for name, described in pairs(settings.sections) do
    local given = raw[name]
    if is_absent(given) or given == true then
      given = {}
    end
    local checked, refusal, key = schema.check(described, given)
    if not checked then
      return nil, sources.problem(assert(refusal), name, key)
    end
    result[name] = schema.fill(described, checked)
  end
  -- The other sections always apply, but a scene has to ask for rewind.
  if is_absent(raw.rewind) then
    result.rewind = nil
  end
  return result
end

local HAS_REWIND = schema.field("rewind", { default = false, doc = "Whether the world can rewind" })

---The field of a path: "gravity", "rewind" (whether there is any), or such as "view.size".
---@param path string
---@return retrace.Field
function settings.field(path)
  local section, key = path:match("^(.*)%.(.*)$")
  if section then
    return settings.sections[section].by_name[key]
  end
  return path == "rewind" and HAS_REWIND or settings.gravity
end

---@param values retrace.Settings
---@param path string
---@return any
function settings.get(values, path)
  local section = path:match("^(.*)%.")
  if section then
    return schema.pick(settings.field(path), values[section] or {})
  elseif path == "rewind" then
    return values.rewind ~= nil
  end
  return values.gravity
end

---A copy of the settings with one checked value changed.
---@param values retrace.Settings
---@param path string
---@param value any
---@return retrace.Settings
function settings.with(values, path, value)
  local result, section, key = tables.copy(values), path:match("^(.*)%.(.*)$")
  if path == "gravity" then
    result.gravity = value
  elseif path == "rewind" then
    result.rewind = value and schema.fill(settings.sections.rewind, values.rewind or {}) or nil
  elseif values[section] then
    result[section] = tables.copy(values[section])
    result[section][key] = schema.value_of(value)
  end
  return result
end

---The running scene's. app/scenes.lua changes them.
---@type retrace.Settings
settings.current = assert(settings.check({}))

return settings
