-- Reads and checks a scene's file or table, and merges its prefabs in. The world is not touched.
local description = require("retrace.scene.description")
local json = require("retrace.base.json")
local prefabs = require("retrace.scene.prefabs")
local settings = require("retrace.scene.settings")
local sources = require("retrace.project.sources")
local tables = require("retrace.base.tables")
local unrolled = require("retrace.base.unrolled")
local wording = require("retrace.base.wording")

---A scene as its file or table gives it, with prefabs merged in.
---@class retrace.Plan
---@field settings retrace.Settings
---@field objects retrace.Description[]

local plans = {}

plans.FORMAT = 1

local SCENE_KEYS = { "format", "$schema", "objects", "gravity", "view", "pool", "rewind" }
local NO_CHILDREN = {}

---Another kind of file, such as a map, that can stand for a scene which shows it.
---@class retrace.SceneFormat
---@field accepts fun(source: retrace.Source): boolean
---@field scene fun(file: string): table?, string? the scene, or nil and the problem

---@type retrace.SceneFormat[]
local other_formats = {}

---@param format retrace.SceneFormat
function plans.add_format(format)
  table.insert(other_formats, format)
end

---The format of a file that is not a scene, but stands for one.
---@param source retrace.Source
---@return retrace.SceneFormat?
function plans.format_of(source)
  for _, format in ipairs(other_formats) do
    if format.accepts(source) then
      return format
    end
  end
  return nil
end

---@param list retrace.Description[]?
---@param visit fun(described: retrace.Description, context: any): retrace.Problem?
---@param key string what the list is called in the file
---@param context? any
---@return retrace.Problem?
local function each_description(list, visit, key, context)
  for _, described in ipairs(list or NO_CHILDREN) do
    local problem = visit(described, context)
      or each_description(described.children, visit, "children", context)
    if problem and described.index then
      return sources.within(problem, key, described.index)
    elseif problem then
      return problem
    end
  end
  return nil
end

local any_component_problem = unrolled.record(description.component_problem)

---What is wrong with one object's components, now that all their values are known.
---@param described {components: table}
---@param object_names? table<string, any>|false
---@return retrace.Problem?
function plans.components_problem(described, object_names)
  local problem = any_component_problem(described.components, object_names)
  return problem and sources.within(problem, "components")
end

local any_spawn_problem

---The same for a tree that is to be spawned, whose parts may name each other. What is found right
---is marked, so that a prefab is looked at only once.
---@param described retrace.Description
---@return retrace.Problem?
function plans.spawn_problem(described)
  if described.is_sound then
    return nil
  end
  local problem = plans.components_problem(described)
    or any_spawn_problem(described.children or NO_CHILDREN)
  described.is_sound = not problem
  return problem
end

any_spawn_problem = unrolled.list(plans.spawn_problem)

---What is wrong with merged descriptions, now that all their values are known.
---@param list retrace.Description[]
---@param object_names? table<string, any>
---@return retrace.Problem?
function plans.merged_problem(list, object_names)
  return each_description(list, plans.components_problem, "objects", object_names)
end

---Gives the descriptions that a scene lists, and their descendants, their `index`.
---@param list retrace.Description[]?
function plans.number(list)
  for at, described in ipairs(list or NO_CHILDREN) do
    described.index = at
    plans.number(described.children)
  end
end

---Merges prefabs into a scene's objects, in place.
---@param objects retrace.Description[]
---@param limit integer
---@return retrace.Problem?
local function resolve_prefabs(objects, limit)
  local count = 0
  for at, described in ipairs(objects) do
    local resolved, problem = prefabs.resolve(described)
    if not resolved then
      return sources.within(assert(problem), "objects", at)
    end
    objects[at] = resolved
    count = count + resolved.size
    if count > limit then
      local message = ("this makes more objects than pool.limit (%d) allows"):format(limit)
      return sources.problem(message, "objects", at)
    end
  end
  return nil
end

---@param objects retrace.Description[]
---@return table<string, true>? names nil if there is a map, whose own objects are not known yet
local function names_in(objects)
  local names, has_map = {}, false
  each_description(objects, function(described)
    if described.fields.name then
      names[described.fields.name] = true
    end
    if described.components.tilemap then
      has_map = true
    end
  end, "objects")
  if has_map then
    return nil
  end
  return names
end

---@param raw any
---@param limit integer
---@return retrace.Description[]?
---@return retrace.Problem?
local function check_objects(raw, limit)
  local objects, problem =
    description.check_list(raw, 1, { prefabs = {}, sets = {}, properties = {} })
  if not objects then
    return nil, sources.within(assert(problem), "objects")
  end
  plans.number(objects)
  problem = resolve_prefabs(objects, limit) or plans.merged_problem(objects, names_in(objects))
  if problem then
    return nil, problem
  end
  return objects
end

---@param raw table
---@return retrace.Problem?
local function keys_problem(raw)
  for key in pairs(raw) do
    if not tables.index_of(SCENE_KEYS, key) then
      return sources.problem(wording.unknown("key", key, SCENE_KEYS), key)
    end
  end
  return nil
end

---@param raw any
---@return retrace.Plan?
---@return retrace.Problem?
local function check_scene(raw)
  if type(raw) ~= "table" or (json.is_array(raw) and #raw > 0) then
    return nil, sources.problem(wording.expected('a scene, such as {"objects": []}', raw))
  end
  local problem = sources.format_problem(raw.format, plans.FORMAT) or keys_problem(raw)
  if problem then
    return nil, problem
  end
  local checked_settings, settings_problem = settings.check(raw)
  if not checked_settings then
    return nil, settings_problem
  end
  local objects, objects_problem = check_objects(raw.objects, checked_settings.pool.limit)
  if not objects then
    return nil, objects_problem
  end
  return { settings = checked_settings, objects = objects }
end

---@param source retrace.Source
---@return any raw
---@return string? problem
local function decode_scene(source)
  local format = plans.format_of(source)
  if format then
    return format.scene(source.file)
  end
  return sources.decode(source)
end

---Reads and checks a document's scene, from the accepted version of its file.
---@param scene {file: string?, raw: table?}
---@return retrace.Plan?
---@return string? problem
function plans.read(scene)
  local raw = scene.raw
  local source, message
  if scene.file then
    source, message = sources.get(scene.file)
  end
  if source then
    raw, message = decode_scene(source)
  end
  local plan, problem
  if not message then
    plan, problem = check_scene(raw)
  end
  message = message or problem and sources.explain(problem, source)
  return plan, message and (source and sources.unread_kind(source) or message)
end

return plans
