-- Saves tweaks into scene files. The document then takes on the new text directly: the world already
-- has those values, so nothing is reloaded.
local carry = require("retrace.scene.carry")
local document = require("retrace.scene.document")
local faults = require("retrace.base.faults")
local files = require("retrace.base.files")
local hooks = require("retrace.base.hooks")
local patching = require("retrace.tools.editing.patching")
local paths = require("retrace.base.paths")
local plans = require("retrace.scene.plans")
local project = require("retrace.project.project")
local reload = require("retrace.app.reload")
local sources = require("retrace.project.sources")
local tables = require("retrace.base.tables")
local tweaks = require("retrace.scene.tweaks")
local unsaved = require("retrace.scene.unsaved")

---@class retrace.SaveReport
---@field saved string[] a line for each file that was written
---@field refused string[] a line for each change that stays unsaved

local saving = {}

---@param count integer
---@return string
function saving.count_text(count)
  return ("%d %s"):format(count, count == 1 and "tweak" or "tweaks")
end

---The unsaved changes of the running scene, and of those that the game has left.
---@return retrace.Change[]
function saving.pending()
  local all = document.current and unsaved.list(document.current) or {}
  for _, scene in pairs(carry.left) do
    local own = unsaved.list(scene)
    table.move(own, 1, #own, #all + 1, all)
  end
  return all
end

---The file as it is now, which the game must have accepted for the document to match it.
---@param file string?
---@return retrace.Source?
---@return string? problem
local function current_source(file)
  if not file then
    return nil, "the scene has no file"
  end
  local accepted, on_disk = sources.accepted[file], sources.fetch(file)
  if not accepted or (on_disk and on_disk.text ~= accepted.text) then
    return nil,
      "the file does not load as it is now: " .. (faults.notices[file] or file .. " is empty")
  elseif plans.format_of(accepted) then
    return nil, file .. " is not a scene file; make a scene that uses it"
  end
  return on_disk or accepted
end

---@param scene retrace.Document
---@param change retrace.Change
local function forget(scene, change)
  local entry, name = change.entry, change.component
  if change.kind == "value" then
    entry.tweaks = tweaks.layer_with(entry.tweaks, name, change.field.name, nil)
    -- Or the --set value that the tweak hid would be back after a restart.
    entry.overrides = entry.overrides
      and tweaks.layer_with(entry.overrides, name, change.field.name, nil)
  elseif name then
    entry.tweaks =
      { fields = entry.tweaks.fields, components = tables.copy(entry.tweaks.components) }
    entry.tweaks.components[name] = nil
  elseif change.kind == "delete" then
    local siblings = (entry.parent or scene).children
    table.remove(siblings, tables.index_of(siblings, entry))
  else
    entry.added, entry.tweaks = nil, nil
    document.each_entry(entry, function(inner)
      inner.added, inner.tweaks = nil, nil
      if inner.deleted then
        inner.parent.children = tables.copy(inner.parent.children)
        table.remove(inner.parent.children, tables.index_of(inner.parent.children, inner))
      end
    end)
  end
end

---Drops tweaks that only repeat the file, which would otherwise hide its later edits.
---@param entry retrace.Entry
---@param changes retrace.Change[]
local function drop_if_settled(entry, changes)
  for _, change in ipairs(changes) do
    if change.problem and change.entry == entry then
      return
    end
  end
  entry.tweaks, entry.noted, entry.added_components = nil, nil, nil
end

---Writes the file, and has the document take on its new text.
---@param scene retrace.Document
---@param changes retrace.Change[] those without a problem so far
---@return string? path that was written
---@return string? problem with the file as a whole
local function write(scene, changes)
  local source, problem = current_source(scene.file)
  if not source then
    return nil, problem
  end
  local patched = patching.apply(scene, source.text, changes)
  if not patched then
    return nil
  end
  local path = source.path
  if project.is_stock(path) then
    path = paths.absolute(source.file, project.root)
  end
  local _, reason = files.write(path, patched.text)
  if reason then
    return nil, ("cannot write %s: %s"):format(path, reason)
  end

  sources.accepted[source.file] = { file = source.file, path = path, text = patched.text }
  for _, change in ipairs(changes) do
    if not change.problem then
      forget(scene, change)
    end
  end
  for entry, base in next, patched.bases do
    entry.base = base
  end
  return path
end

---@param scene retrace.Document
---@param changes retrace.Change[]
local function drop_spent_tweaks(scene, changes)
  for _, entry in ipairs(scene.touched or {}) do
    if not (entry.added or entry.deleted) then
      if entry.is_in_scene and not unsaved.is_listed(scene, entry) then
        entry.tweaks = nil -- it has been named once, and there is no object left to reset
      elseif entry.base.index and document.path_of(entry) then
        drop_if_settled(entry, changes)
      end
    end
  end
end

---@param scene retrace.Document
---@param report retrace.SaveReport
local function save_scene(scene, report)
  local changes, writable, count = unsaved.list(scene), {}, 0
  for _, change in ipairs(changes) do
    if not change.problem then
      table.insert(writable, change)
    end
  end
  local path, file_problem
  if writable[1] then
    path, file_problem = write(scene, writable)
  end
  for _, change in ipairs(changes) do
    change.problem = change.problem or file_problem
    if change.problem then
      local line = ("%s was not saved: %s"):format(unsaved.describe(change), change.problem)
      table.insert(report.refused, line)
    else
      count = count + 1
    end
  end
  drop_spent_tweaks(scene, changes)
  if path then
    local line = ("saved %s to %s"):format(saving.count_text(count), project.name_of(path))
    table.insert(report.saved, line)
  end
end

---Saves all that can be saved. Call it between ticks.
---@return retrace.SaveReport
function saving.save()
  local report, changed = { saved = {}, refused = {} }, tables.keys(carry.left)
  if document.current and document.current.file then
    table.insert(changed, document.current.file)
  end
  reload.files(changed)
  if document.current then
    save_scene(document.current, report)
  end
  for file, old in pairs(carry.left) do
    local scene = document.open(file)
    if scene then
      carry.over(scene, old)
      save_scene(scene, report)
      carry.left[file] = unsaved.list(scene)[1] and scene or nil
    else
      table.insert(
        report.refused,
        ("the tweaks to %s were not saved: it does not load"):format(file)
      )
    end
  end
  hooks.emit("saved", report)
  return report
end

return saving
