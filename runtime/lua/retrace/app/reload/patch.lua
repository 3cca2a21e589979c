-- Applies an edited scene or prefab to the running world: just what changed, and nothing else.
local authoring = require("retrace.scene.authoring")
local builder = require("retrace.scene.builder")
local document = require("retrace.scene.document")
local lifecycle = require("retrace.core.objects.lifecycle")
local matching = require("retrace.scene.matching")
local plain = require("retrace.core.schema.plain")
local plans = require("retrace.scene.plans")
local prefabs = require("retrace.scene.prefabs")
local scenes = require("retrace.app.scenes")
local sources = require("retrace.project.sources")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")

---Everything that has been read and checked, ready to apply.
---@class retrace.Patch
---@field plan? retrace.Plan
---@field rebased {entry: retrace.Entry, base: retrace.Description}[] prefab users that no file lists

---@class retrace.PatchWork
---@field changed {entry: retrace.Entry, before: retrace.Layer}[]
---@field new retrace.Entry[]

local patch = {}

---@param entry retrace.Entry
---@return boolean
local function is_unlisted_root(entry)
  return entry.base.written ~= nil and (entry.added or not (entry.is_in_scene or entry.parent))
end

---Reads and checks the running scene and the prefabs in use. The world is not touched.
---@return retrace.Patch?
---@return string? problem
function patch.prepare()
  local result = { rebased = {} }
  if document.current then
    local plan, problem = plans.read(document.current)
    if not plan then
      return nil, problem
    end
    result.plan = plan
  end
  for _, entry in ipairs(store.entries) do
    if entry and is_unlisted_root(entry) then
      local base, problem = prefabs.resolve(assert(entry.base.written))
      if problem then
        return nil, sources.explain(problem)
      end
      table.insert(result.rebased, { entry = entry, base = base })
    end
  end
  return result
end

local rebase

---@param owner retrace.Document|retrace.Entry
---@param parent retrace.Entry? the owner again, unless that is the document
---@param bases retrace.Description[]
---@param work retrace.PatchWork
local function rebase_children(owner, parent, bases, work)
  local listed, added = {}, {}
  for _, entry in ipairs(owner.children) do
    table.insert(entry.added and added or listed, entry)
  end
  local paired, dropped = matching.pair(listed, bases)
  owner.children = {}
  for place, base in ipairs(bases) do
    local entry = paired[place]
    if entry then
      rebase(entry, base, work)
    else
      entry = document.new_entry(base, parent, not parent or parent.is_in_scene)
      work.new[#work.new + 1] = entry
    end
    owner.children[place] = entry
  end
  tables.append(owner.children, added)
  for _, entry in ipairs(dropped) do
    if entry.object then
      lifecycle.destroy(entry.object)
    end
  end
end

---@param entry retrace.Entry
---@param base retrace.Description
---@param work retrace.PatchWork
function rebase(entry, base, work)
  work.changed[#work.changed + 1] = { entry = entry, before = document.values(entry) }
  entry.base = base
  if base.children or entry.children[1] then
    rebase_children(entry, entry, base.children or {}, work)
  end
end

---New objects come first, so that edited properties can name them.
---@param work retrace.PatchWork
local function carry_out(work)
  local batch = {}
  for _, entry in ipairs(work.new) do
    local parent = entry.parent and entry.parent.object
    if not entry.parent or (parent and store.is_alive(parent)) then
      builder.create_entry(entry, parent, batch)
    end
  end
  builder.attach(batch)
  for _, change in ipairs(work.changed) do
    if change.entry.object then
      authoring.apply_difference(change.entry.object, change.before, document.values(change.entry))
    end
  end
  builder.start(batch)
  lifecycle.finish_destruction()
end

---@param prepared retrace.Patch
function patch.apply(prepared)
  local work = { changed = {}, new = {} }
  local scene, plan = document.current, prepared.plan
  if scene and plan then
    if not plain.equal(scene.settings, plan.settings) then
      scene.settings = plan.settings
      scenes.apply_settings(plan.settings)
    end
    rebase_children(scene, nil, plan.objects, work)
  end
  for _, each in ipairs(prepared.rebased) do
    rebase(each.entry, each.base, work)
  end
  carry_out(work)
end

return patch
