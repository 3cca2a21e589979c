-- Writes changes into the text of a scene file, and checks that the result says what was meant.
local document = require("retrace.scene.document")
local json = require("retrace.base.json")
local json_edit = require("retrace.base.json.edit")
local plain = require("retrace.core.schema.plain")
local plans = require("retrace.scene.plans")
local schema = require("retrace.core.schema")
local unsaved = require("retrace.scene.unsaved")
local writing = require("retrace.tools.editing.writing")

---@class retrace.SceneDraft
---@field text string
---@field raw table the text, decoded
---@field paths table<retrace.Entry, JsonPath> of the entries that it has gained

---@class retrace.Patched
---@field text string
---@field bases table<retrace.Entry, retrace.Description> what the new text makes of each entry

local patching = {}

local FROM_PREFAB = "it comes from a prefab; edit the prefab, or switch it off instead"

-- The file cannot take away or rename what a prefab gives.
local function refuse_unless(is_possible)
  if not is_possible then
    error(FROM_PREFAB, 0)
  end
end

local function joined(path, ...)
  local result = { unpack(path) }
  return table.move({ ... }, 1, select("#", ...), #path + 1, result)
end

local function value_at(draft, path)
  local value = draft.raw
  for _, step in ipairs(path) do
    if type(value) ~= "table" then
      return nil
    end
    value = value[step]
  end
  return value
end

local function edit(draft, operation, path, value)
  local text, problem = operation(draft.text, path, value)
  if not text then
    error(problem, 0)
  end
  draft.text = text
  draft.raw = json.decode(draft.text)
end

local path_to

---@param draft retrace.SceneDraft
---@param entry retrace.Entry
---@param raw table
local function append(draft, entry, raw)
  local list = entry.parent and joined(path_to(draft, entry.parent), "children") or { "objects" }
  draft.paths[entry] = joined(list, #(value_at(draft, list) or {}) + 1)
  edit(draft, json_edit.set, draft.paths[entry], raw)
end

-- A part of a prefab gets a place of its own in the file when it is first overridden.
function path_to(draft, entry)
  if not draft.paths[entry] and not document.path_of(entry) then
    local name = entry.base.fields.name
    if not name then
      error("it is an unnamed part of a prefab; name it there", 0)
    end
    append(draft, entry, { name = name })
  end
  return draft.paths[entry] or document.path_of(entry)
end

---@type table<string, fun(draft: retrace.SceneDraft, change: retrace.Change)>
local writers = {}

function writers.value(draft, change)
  local holder, field = path_to(draft, change.entry), assert(change.field)
  if change.component then
    holder = joined(holder, "components", change.component)
  end
  local path = joined(holder, field.name)
  edit(draft, json_edit.set, path, writing.value(field, change.value, value_at(draft, path)))

  local described = unsaved.schema_of(change.component)
  local written = unsaved.part(unsaved.written(change.entry), change.component)
  local kept = schema.merge(described, written, { [field.name] = change.value })
  for _, rival in ipairs(described.exclusive or {}) do
    if rawequal(kept[rival], nil) and not rawequal(written[rival], nil) then
      edit(draft, json_edit.remove, joined(holder, rival))
    end
  end
end

function writers.add_component(draft, change)
  local raw = writing.part(change.component, unsaved.part(change.entry.tweaks, change.component))
  local path = joined(path_to(draft, change.entry), "components", change.component)
  edit(draft, json_edit.set, path, raw)
end

function writers.remove_component(draft, change)
  local path = document.path_of(change.entry)
  refuse_unless(path)
  edit(draft, json_edit.remove, joined(path, "components", change.component))
end

function writers.add(draft, change)
  append(draft, change.entry, writing.entry(change.entry))
end

function writers.delete(draft, change)
  local path = document.path_of(change.entry)
  refuse_unless(path)
  edit(draft, json_edit.remove, path)
end

-- Objects are appended in the document's order and deleted last, from the end, so that no edit
-- moves the place of a later one.
local function in_writing_order(scene, changes)
  local places, count, ordered = {}, 0, {}
  document.each_entry(scene, function(entry)
    count = count + 1
    places[entry] = count
  end)
  local ranks = {}
  for at, change in ipairs(changes) do
    local place = places[change.entry]
    ordered[at] = change
    if change.kind == "add" then
      ranks[change] = place
    elseif change.kind == "delete" then
      ranks[change] = 3 * count - place
    else
      ranks[change] = at - #changes
    end
  end
  table.sort(ordered, function(a, b)
    return ranks[a] < ranks[b]
  end)
  return ordered
end

-- Pairs entries with the new file's objects, which are in the same order.
local function pair(owner, objects, is_written, bases)
  local at = 0
  for _, entry in ipairs(owner.children) do
    local is_gone = entry.deleted and is_written[entry]
    if not is_gone and (not entry.added or is_written[entry]) then
      at = at + 1
      refuse_unless(objects[at])
      bases[entry] = objects[at]
      pair(entry, objects[at].children or {}, is_written, bases)
    end
  end
  refuse_unless(at == #objects)
end

local function verify(change, base)
  if change.kind == "remove_component" then
    refuse_unless(not base.components[change.component])
  elseif change.kind == "value" and change.field.type ~= "table" then
    local value = schema.pick(change.field, unsaved.part(base, change.component))
    refuse_unless(plain.equal(value, schema.value_of(change.value)))
  end
end

local function patch(scene, text, changes)
  local draft, is_written = { text = text, raw = json.decode(text), paths = {} }, {}
  for _, change in ipairs(in_writing_order(scene, changes)) do
    writers[change.kind](draft, change)
    if change.kind == "add" or change.kind == "delete" then
      is_written[change.entry] = true
      document.each_entry(change.entry, function(inner)
        is_written[inner] = true
      end)
    end
  end
  local plan, problem = plans.read({ raw = draft.raw })
  if not plan then
    error("the scene would not load: " .. problem, 0)
  end
  local bases = {}
  pair(scene, plan.objects, is_written, bases)
  for _, change in ipairs(changes) do
    verify(change, bases[change.entry])
  end
  return { text = draft.text, bases = bases }
end

---Writes as many of the changes as can be. Each of the others is given its `problem`.
---@param scene retrace.Document in step with the text
---@param text string
---@param changes retrace.Change[]
---@return retrace.Patched? patched nil if none could be
function patching.apply(scene, text, changes)
  local ok, result = pcall(patch, scene, text, changes)
  if ok then
    return result
  end
  local accepted, patched = {}, nil
  -- Twice, since one change may need a later one: a reference, and the object that it names.
  for round = 1, 2 do
    for _, change in ipairs(changes) do
      if round == 1 or change.problem then
        accepted[#accepted + 1] = change
        ok, result = pcall(patch, scene, text, accepted)
        if ok then
          change.problem, patched = nil, result
        else
          change.problem = tostring(result)
          table.remove(accepted)
        end
      end
    end
  end
  return patched
end

return patching
