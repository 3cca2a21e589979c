-- Writes changes into the text of a scene file, and checks that the result says what was meant.
local Draft = require("retrace.tools.editing.draft")
local json = require("retrace.base.json")
local json_edit = require("retrace.base.json.edit")
local outline = require("retrace.scene.outline")
local plain = require("retrace.core.schema.plain")
local plans = require("retrace.scene.plans")
local schema = require("retrace.core.schema")
local settings = require("retrace.scene.settings")
local tables = require("retrace.base.tables")
local unsaved = require("retrace.scene.unsaved")
local writing = require("retrace.tools.editing.writing")

---A scene's text while it is being changed, and where it has each entry.
---@class retrace.SceneDraft
---@field scene retrace.Document
---@field file retrace.Draft
---@field lists table<retrace.Document|retrace.Entry, retrace.Entry[]> in the text's order
---@field owners table<retrace.Entry, retrace.Document|retrace.Entry> of those that it has placed
---@field inserted table<retrace.Entry, true> written whole, with their tweaks

---@class retrace.Patched
---@field text string
---@field settings retrace.Settings
---@field bases table<retrace.Entry, retrace.Description> what the new text makes of each entry
---@field inserted table<retrace.Entry, true>

local patching = {}

local FROM_PREFAB = "it comes from a prefab; edit the prefab, or switch it off instead"

local MOST_RETRIES = 32

local joined = Draft.joined

-- The file cannot take away or rename what a prefab gives.
local function refuse_unless(is_possible)
  if not is_possible then
    error(FROM_PREFAB, 0)
  end
end

---@param draft retrace.SceneDraft
---@param owner retrace.Document|retrace.Entry
---@return retrace.Entry[]
local function list_of(draft, owner)
  if not draft.lists[owner] then
    local list = {}
    for _, entry in ipairs(outline.filed_under(draft.scene, owner)) do
      if entry.base.index then
        list[entry.base.index] = entry
      end
    end
    draft.lists[owner] = list
  end
  return draft.lists[owner]
end

---@param draft retrace.SceneDraft
---@param entry retrace.Entry
---@return retrace.Document|retrace.Entry
local function owner_of(draft, entry)
  return draft.owners[entry] or outline.home(entry) or draft.scene
end

local path_to

---@param draft retrace.SceneDraft
---@param owner retrace.Document|retrace.Entry
---@return JsonPath
local function list_path(draft, owner)
  return owner == draft.scene and { "objects" } or joined(path_to(draft, owner), "children")
end

---@param draft retrace.SceneDraft
---@param entry retrace.Entry
---@param at integer
---@param raw any
local function insert(draft, entry, at, raw)
  local owner = entry.parent or draft.scene
  draft.file:insert(joined(list_path(draft, owner), at), raw)
  table.insert(list_of(draft, owner), at, entry)
  draft.owners[entry] = owner
end

-- A part of a prefab gets a place of its own in the file when it is first overridden.
function path_to(draft, entry)
  local owner = owner_of(draft, entry)
  local list = list_of(draft, owner)
  local at = list[entry.base.index] == entry and entry.base.index or tables.index_of(list, entry)
  if not at then
    local name = entry.base.fields.name
    if not outline.is_part(entry) then
      error("it is inside an object that could not be saved", 0)
    elseif not name then
      error("it is an unnamed part of a prefab; name it there", 0)
    end
    at = #list + 1
    insert(draft, entry, at, { name = name })
  end
  return joined(list_path(draft, owner), at)
end

---@param draft retrace.SceneDraft
---@param entry retrace.Entry
local function remove(draft, entry)
  local path, owner = path_to(draft, entry), owner_of(draft, entry)
  draft.file:remove(path)
  table.remove(list_of(draft, owner), path[#path] --[[@as integer]])
  if owner ~= draft.scene and not list_of(draft, owner)[1] then
    draft.file:remove_if_empty(list_path(draft, owner))
  end
end

---Where an entry goes in its parent's list: after the nearest earlier sibling that is in its place.
---@param draft retrace.SceneDraft
---@param entry retrace.Entry
---@return integer
local function wanted_index(draft, entry)
  local owner = entry.parent or draft.scene
  local list, siblings = list_of(draft, owner), owner.children
  for earlier = assert(tables.index_of(siblings, entry)) - 1, 1, -1 do
    local sibling = siblings[earlier]
    if outline.is_part(sibling) then
      break
    end
    local is_astray = sibling.deleted or (sibling.moved_from and not draft.owners[sibling])
    local at = not is_astray and tables.index_of(list, sibling)
    if at then
      return at + 1
    end
  end
  return 1
end

---@type table<string, fun(draft: retrace.SceneDraft, change: retrace.Change)>
local writers = {}

function writers.value(draft, change)
  local entry, component, field = change.entry, change.component, assert(change.field)
  local holder = path_to(draft, entry)
  if writing.is_inherited(entry, component, field.name) then
    draft.file:unset_value(holder, component, field, change.value)
    if component and writing.inherited(entry).components[component] then
      draft.file:remove_if_empty(joined(holder, "components", component))
      draft.file:remove_if_empty(joined(holder, "components"))
    end
  else
    draft.file:set_value(holder, component, field, change.value)
  end
end

function writers.setting(draft, change)
  local path, field = {}, settings.field(change.setting)
  for key in change.setting:gmatch("[^.]+") do
    table.insert(path, key)
  end
  if rawequal(change.value, json.null) or (change.setting == "rewind" and not change.value) then
    draft.file:remove(path)
  elseif change.setting == "rewind" then
    draft.file:set(path, json.object({}), "objects")
  elseif draft.scene.settings[path[1]] then
    if path[2] and type(draft.file:get({ path[1] }) or {}) ~= "table" then
      draft.file:set({ path[1] }, json.object({})) -- such as "rewind": true
    end
    draft.file:set(path, writing.value(field, change.value, draft.file:get(path)), "objects")
  end
end

function writers.add_component(draft, change)
  local raw = writing.part(change.component, unsaved.part(change.entry.tweaks, change.component))
  draft.file:set(joined(path_to(draft, change.entry), "components", change.component), raw)
end

function writers.remove_component(draft, change)
  local holder = joined(path_to(draft, change.entry), "components")
  draft.file:remove(joined(holder, change.component))
  draft.file:remove_if_empty(holder)
end

function writers.add(draft, change)
  local raw = writing.entry(change.entry, function(entry, listed)
    draft.lists[entry], draft.inserted[entry] = listed, true
    for _, child in ipairs(listed) do
      draft.owners[child] = entry
    end
  end)
  insert(draft, change.entry, wanted_index(draft, change.entry), json_edit.fitted(raw))
end

---Moves entries with their text, comments and all. They all leave before any arrives, since a draft
---is quick only while it stays in one list.
---@param draft retrace.SceneDraft
---@param entries retrace.Entry[]
local function move_together(draft, entries)
  local texts = {}
  for at, entry in ipairs(entries) do
    texts[at] = draft.file:excerpt(path_to(draft, entry))
    remove(draft, entry)
  end
  for at, entry in ipairs(entries) do
    insert(draft, entry, wanted_index(draft, entry), texts[at])
  end
end

function writers.delete(draft, change)
  refuse_unless(not outline.is_part(change.entry))
  remove(draft, change.entry)
end

-- Values come first. Objects are placed from the top down, so that each finds its parent and earlier
-- siblings in place, and are deleted last, once what was inside them has moved out.
---@param scene retrace.Document
---@param changes retrace.Change[]
---@return retrace.Change[]
local function in_writing_order(scene, changes)
  local ordered, placed, deleted = {}, {}, {}
  for _, change in ipairs(changes) do
    if change.kind == "add" or change.kind == "move" then
      placed[change.entry] = change
    else
      table.insert(change.kind == "delete" and deleted or ordered, change)
    end
  end
  local function visit(owner)
    for _, entry in ipairs(owner.children) do
      ordered[#ordered + 1] = placed[entry]
      visit(entry)
    end
  end
  visit(scene)
  return tables.append(ordered, deleted)
end

---Whether two changes both move an object from one parent to one other.
---@param change retrace.Change
---@param other retrace.Change?
---@return boolean
local function go_together(change, other)
  if not (other and change.kind == "move" and other.kind == "move") then
    return false
  end
  local from, to = outline.home(change.entry), change.entry.parent
  return from ~= to and outline.home(other.entry) == from and other.entry.parent == to
end

---@param draft retrace.SceneDraft
---@param changes retrace.Change[] in writing order
local function write_all(draft, changes)
  local moving = {}
  for at, change in ipairs(changes) do
    if change.kind == "move" then
      table.insert(moving, change.entry)
    else
      writers[change.kind](draft, change)
    end
    if moving[1] and not go_together(change, changes[at + 1]) then
      move_together(draft, moving)
      moving = {}
    end
  end
end

---Pairs entries with the new file's objects: a prefab's parts, and then those that it lists.
---@param draft retrace.SceneDraft
---@param owner retrace.Document|retrace.Entry
---@param objects retrace.Description[]
---@param bases table<retrace.Entry, retrace.Description>
local function pair(draft, owner, objects, bases)
  local entries = {}
  for _, entry in ipairs(owner.children) do
    if outline.is_part(entry) then
      refuse_unless(not (entry.deleted and draft.inserted[owner]))
      table.insert(entries, entry)
    end
  end
  for _, entry in ipairs(list_of(draft, owner)) do
    if not outline.is_part(entry) then
      table.insert(entries, entry)
    end
  end
  refuse_unless(#entries == #objects)
  for at, entry in ipairs(entries) do
    bases[entry] = objects[at]
    pair(draft, entry, objects[at].children or {}, bases)
  end
end

---@param change retrace.Change
---@param base retrace.Description
local function verify(change, base)
  if change.kind == "remove_component" then
    refuse_unless(not base.components[change.component])
  elseif change.kind == "value" and change.field.type ~= "table" then
    local value = schema.pick(change.field, unsaved.part(base, change.component))
    refuse_unless(plain.equal(value, schema.value_of(change.value)))
  end
end

---@return retrace.Patched
local function patch(scene, text, changes)
  local draft = { scene = scene, file = Draft.new(text), lists = {}, owners = {}, inserted = {} }
  write_all(draft, in_writing_order(scene, changes))
  local plan, problem = plans.read({ raw = draft.file:get({}) })
  if not plan then
    error("the scene would not load: " .. problem, 0)
  end
  local bases = {}
  pair(draft, scene, plan.objects, bases)
  for _, change in ipairs(changes) do
    verify(change, bases[change.entry])
  end
  return {
    text = draft.file:text(),
    settings = plan.settings,
    bases = bases,
    inserted = draft.inserted,
  }
end

---Writes as many of the changes as can be. Each of the others is given its `problem`.
---@param scene retrace.Document in step with the text
---@param text string
---@param changes retrace.Change[]
---@return retrace.Patched? patched nil if none could be
function patching.apply(scene, text, changes)
  local accepted, patched = {}, nil

  ---@param more retrace.Change[]
  ---@return string? problem
  local function try(more)
    local all = tables.append(tables.copy(accepted), more)
    local ok, result = pcall(patch, scene, text, all)
    if not ok then
      return tostring(result)
    end
    accepted, patched = all, result
    for _, change in ipairs(more) do
      change.problem = nil
    end
    return nil
  end

  -- Halving finds a few bad changes among many in a few tries.
  local function sift(some)
    local problem = some[1] and try(some)
    if problem and some[2] then
      local half = math.floor(#some / 2)
      sift(table.move(some, 1, half, 1, {}))
      sift(table.move(some, half + 1, #some, 1, {}))
    elseif problem then
      some[1].problem = problem
    end
  end

  local function refused(except)
    local list = {}
    for _, change in ipairs(changes) do
      list[#list + 1] = change.problem and change ~= except and change or nil
    end
    return list
  end

  sift(changes)
  -- One change may need another: a reference, and the object or the new name that it refers to.
  sift(refused())
  local left = refused()
  for _, change in ipairs(left[3] and #left <= MOST_RETRIES and left or {}) do
    if not try(refused(change)) then
      break
    end
  end
  return patched
end

return patching
