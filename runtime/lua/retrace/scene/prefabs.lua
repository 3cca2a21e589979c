-- Loads prefabs, and merges them into the descriptions that name them.
local description = require("retrace.scene.description")
local native = require("retrace.base.native")
local rollback = require("retrace.base.rollback")
local sources = require("retrace.project.sources")
local tables = require("retrace.base.tables")

local prefabs = {}

prefabs.FORMAT = 1

local FILE_KEYS = { format = true, ["$schema"] = true }
local MAX_DEPTH = native.C.WORLD_MAX_DEPTH

---@type table<string, retrace.Description> by name, with their own prefabs merged in
prefabs.loaded = rollback.track({})

---@type string[]
local loading = {}

---@param name string
---@return string
function prefabs.file_of(name)
  return "assets/prefabs/" .. name .. ".json"
end

local merge

---A child overrides the prefab's child of the same name; any other is added after them.
---@param under retrace.Description[]?
---@param over retrace.Description[]?
---@return retrace.Description[]?
local function merge_children(under, over)
  if not (under and over) then
    return under or over
  end
  local children, places = tables.copy(under), {}
  for at = #under, 1, -1 do
    places[under[at].fields.name or false] = at
  end
  for _, child in ipairs(over) do
    local written = child.written or child
    local at = written.fields.name and not written.prefab and places[written.fields.name]
    if at then
      children[at] = merge(under[at], child)
      places[written.fields.name] = nil
    else
      children[#children + 1] = child
    end
  end
  return children
end

---@param under retrace.Description
---@param over retrace.Description
---@return retrace.Description
function merge(under, over)
  local layer = description.merge(under, over)
  local result = {
    fields = layer.fields,
    components = layer.components,
    prefab = over.prefab or under.prefab,
    written = over.written or over,
    under = under,
    size = 1,
    height = 1,
  }
  if over.index then
    result.index = over.index
  end
  if under.children or over.children then
    description.set_children(result, merge_children(under.children, over.children))
  end
  return result
end

prefabs.merge = merge

---A copy of a description that has children, with their prefabs merged in.
---@param described retrace.Description
---@param versions? table<string, retrace.Description>
---@return retrace.Description?
---@return retrace.Problem?
local function resolve_children(described, versions)
  local children = {}
  for at, child in ipairs(described.children) do
    local resolved, problem = prefabs.resolve(child, versions)
    if not resolved then
      return nil, sources.within(assert(problem), "children", at)
    end
    children[at] = resolved
  end
  local result = tables.copy(described)
  description.set_children(result, children)
  result.uses_prefabs = nil
  result.written = described
  return result
end

---The description with every prefab merged in.
---@param described retrace.Description
---@param versions? table<string, retrace.Description> of those that it names, in place of today's
---@return retrace.Description?
---@return retrace.Problem?
function prefabs.resolve(described, versions)
  if not described.uses_prefabs then
    return described
  end
  local result = described
  if described.children then
    local resolved, problem = resolve_children(described, versions)
    if not resolved then
      return nil, problem
    end
    result = resolved
  end
  if described.prefab then
    local prefab, message = versions and versions[described.prefab], nil
    if not prefab then
      prefab, message = prefabs.get(described.prefab)
    end
    if not prefab then
      return nil, sources.problem(assert(message), "prefab")
    end
    result = merge(prefab, result)
  end
  if result.height > MAX_DEPTH then
    return nil, sources.problem(description.TOO_DEEP)
  end
  return result
end

---@param described retrace.Description
local function expect_many(described)
  description.expect_many(described.components)
  for _, child in ipairs(described.children or {}) do
    expect_many(child)
  end
end

---@param name string
---@param raw any
---@return retrace.Description?
---@return retrace.Problem?
local function parse(name, raw)
  local format_problem = type(raw) == "table" and sources.format_problem(raw.format, prefabs.FORMAT)
  if format_problem then
    return nil, format_problem
  end
  local checked, problem = description.check(raw, FILE_KEYS)
  if not checked then
    return nil, problem
  end
  checked.fields.name = checked.fields.name or name
  expect_many(checked) -- not what is merged in, which may make a vast tree of a few shared parts
  local prefab, unresolved = prefabs.resolve(checked)
  if prefab then
    prefab.loaded_as = name
    description.expect_many(prefab.components)
  end
  return prefab, unresolved
end

---@param name string
---@return retrace.Description?
---@return string? problem
function prefabs.get(name)
  if prefabs.loaded[name] then
    return prefabs.loaded[name]
  elseif tables.index_of(loading, name) then
    local chain = table.concat(loading, " -> ", tables.index_of(loading, name))
    return nil, ("prefab cycle: %s -> %s; a prefab cannot contain itself"):format(chain, name)
  elseif #loading >= MAX_DEPTH then
    return nil, ("prefabs are built on each other more than %d deep"):format(MAX_DEPTH)
  end
  local source, message = sources.get(prefabs.file_of(name))
  local raw
  if source then
    raw, message = sources.decode(source)
  end
  if message then
    return nil, message
  end
  loading[#loading + 1] = name
  local prefab, problem = parse(name, raw)
  loading[#loading] = nil
  prefabs.loaded[name] = prefab
  return prefab, problem and sources.explain(problem, source)
end

---Has each prefab merged again when it is next wanted.
function prefabs.forget()
  tables.refill(prefabs.loaded, {})
end

return prefabs
