-- Applies an edited scene or prefab to the running world: just what changed, and nothing else.
local authoring = require("retrace.scene.authoring")
local builder = require("retrace.scene.builder")
local document = require("retrace.scene.document")
local lifecycle = require("retrace.core.objects.lifecycle")
local outline = require("retrace.scene.outline")
local plain = require("retrace.core.schema.plain")
local plans = require("retrace.scene.plans")
local prefabs = require("retrace.scene.prefabs")
local scenes = require("retrace.app.scenes")
local sources = require("retrace.project.sources")
local store = require("retrace.core.store")

---Everything that has been read and checked, ready to apply.
---@class retrace.Patch
---@field plan? retrace.Plan
---@field rebased {entry: retrace.Entry, base: retrace.Description}[] prefab users that no file lists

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
  for slot = 1, #store.entries do
    local entry = document.entry_at(slot)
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

---New objects come first, so that edited properties can name them.
---@param work retrace.Rebased
local function carry_out(work)
  for _, entry in ipairs(work.dropped) do
    if entry.object then
      lifecycle.destroy(entry.object)
    end
  end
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
  local work = { changed = {}, new = {}, dropped = {} }
  local scene, plan = document.current, prepared.plan
  if scene and plan then
    if not plain.equal(scene.file_settings, plan.settings) then
      document.set_settings(scene, plan.settings)
      scenes.apply_settings(scene.settings)
    end
    outline.rebase_children(scene, scene, plan.objects, work)
    scene.has_rebased = scene.has_rebased or prepared.rebased[1] ~= nil
  end
  for _, each in ipairs(prepared.rebased) do
    outline.rebase(scene, each.entry, each.base, work)
  end
  carry_out(work)
end

return patch
