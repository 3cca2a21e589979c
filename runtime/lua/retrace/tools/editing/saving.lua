-- Saves tweaks into scenes and maps. A scene's document then takes on the new text directly: the world
-- already has those values, so nothing is reloaded.
local applying = require("retrace.tools.editing.applying")
local carry = require("retrace.scene.carry")
local document = require("retrace.scene.document")
local faults = require("retrace.base.faults")
local hooks = require("retrace.base.hooks")
local map_saving = require("retrace.tools.editing.map_saving")
local outline = require("retrace.scene.outline")
local patching = require("retrace.tools.editing.patching")
local plans = require("retrace.scene.plans")
local project = require("retrace.project.project")
local reload = require("retrace.app.reload")
local rewriting = require("retrace.tools.editing.rewriting")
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

---The running scene, and those that the game has left after they were edited.
---@return retrace.Document[]
function saving.scenes()
  local scenes = { document.current }
  for _, scene in pairs(carry.left) do
    table.insert(scenes, scene)
  end
  return scenes
end

---The unsaved changes of them all.
---@return retrace.Change[]
function saving.pending()
  local all = {}
  for _, scene in ipairs(saving.scenes()) do
    tables.append(all, unsaved.list(scene))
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
  if change.kind == "setting" then
    scene.setting_tweaks[change.setting] = nil
  elseif change.kind == "value" then
    entry.tweaks = tweaks.layer_with(entry.tweaks, name, change.field.name, nil)
    -- Or the --set value that the tweak hid would be back after a restart.
    entry.overrides = entry.overrides
      and tweaks.layer_with(entry.overrides, name, change.field.name, nil)
  elseif name then
    entry.tweaks = tables.copy(entry.tweaks, { components = tables.copy(entry.tweaks.components) })
    entry.tweaks.components[name] = nil
  elseif change.kind == "move" then
    entry.moved_from = nil
  end
end

---An entry that is not in the new text keeps its old description, which still lists any children that
---have moved out. Each leaves a deleted entry behind, or a reload would take it for a new one.
---@param scene retrace.Document
---@param patched retrace.Patched
local function mark_moved_out(scene, patched)
  for _, entry in ipairs(scene.moved or {}) do
    local home = entry.moved_from and entry.moved_from.parent
    if home and patched.bases[entry] and not patched.bases[home] then
      local mark = document.new_entry(entry.base, home, true)
      mark.deleted = true
      table.insert(home.children, mark)
      unsaved.touch(scene, mark)
    end
  end
end

---Marks entries by what the new text has. One that it lacks is `added`, in case undo brings it back.
---@param scene retrace.Document
---@param patched retrace.Patched
local function adopt_text(scene, patched)
  for entry, base in next, patched.bases do
    entry.base, entry.added = base, nil
  end
  for entry in next, patched.inserted do
    entry.moved_from, entry.noted, entry.added_components = nil, nil, nil
    entry.tweaks = tweaks.scripted_part(entry.tweaks) -- the text has the rest
  end
  for _, entry in ipairs(scene.touched) do
    local has_left = entry.is_in_scene and not patched.bases[entry] and not entry.is_dropped
    local home = outline.home(entry)
    has_left = has_left and (not home or patched.bases[home] ~= nil)
    if has_left and (entry.deleted or entry.moved_from) and not outline.is_part(entry) then
      entry.added, entry.moved_from = true, nil
      if entry.deleted then
        outline.unlist(scene, entry)
      end
    end
  end
  outline.settle(scene)
  document.set_settings(scene, patched.settings)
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
  local path, refusal = rewriting.write(source.file, patched.text)
  if not path then
    return nil, refusal
  end
  sources.accepted[source.file] = { file = source.file, path = path, text = patched.text }
  mark_moved_out(scene, patched)
  for _, change in ipairs(changes) do
    if not change.problem then
      forget(scene, change)
    end
  end
  adopt_text(scene, patched)
  return path
end

---Drops tweaks that only repeat the files, which would otherwise hide their later edits.
---@param scene retrace.Document
local function drop_spent_tweaks(scene)
  local has_changes, setting_tweaks = {}, {}
  for _, change in ipairs(unsaved.list(scene)) do
    has_changes[change.entry] = true
    if change.setting then
      setting_tweaks[change.setting] = change.value
    end
  end
  scene.setting_tweaks = setting_tweaks
  for _, entry in ipairs(scene.touched or {}) do
    if entry.is_in_scene and outline.is_in_file(entry) and not outline.is_gone(entry) then
      -- One that is no longer in the file has been named once, and has no object left to reset.
      if not (has_changes[entry] and outline.is_listed(scene, entry)) then
        entry.tweaks, entry.noted, entry.added_components = nil, nil, nil
      end
    end
  end
end

---@param report retrace.SaveReport
---@param change retrace.Change
---@param problem string
local function refuse(report, change, problem)
  table.insert(report.refused, ("%s was not saved: %s"):format(unsaved.describe(change), problem))
end

---@param report retrace.SaveReport
---@param count integer
---@param file string
local function announce(report, count, file)
  table.insert(report.saved, ("saved %s to %s"):format(saving.count_text(count), file))
end

---@param report retrace.SaveReport
---@param changes retrace.Change[]
---@param path string?
---@param file_problem string?
local function report_file(report, changes, path, file_problem)
  local count = 0
  for _, change in ipairs(changes) do
    if change.problem or file_problem then
      refuse(report, change, change.problem or file_problem --[[@as string]])
    else
      count = count + 1
    end
  end
  if path then
    announce(report, count, project.name_of(path))
  end
end

---@param changes retrace.Change[]
---@param others retrace.Change[]
---@return retrace.Change[] changes but for those to the same things as the others
local function without(changes, others)
  local kept = {}
  for _, change in ipairs(changes) do
    local is_other = false
    for _, other in ipairs(others) do
      is_other = is_other
        or (
          other.entry == change.entry
          and other.component == change.component
          and other.field == change.field
        )
    end
    kept[#kept + 1] = not is_other and change or nil
  end
  return kept
end

---@param scene retrace.Document
---@param report retrace.SaveReport
---@param held retrace.Change[] those that have been refused already
local function save_scene(scene, report, held)
  local own, by_map = {}, {}
  for _, change in ipairs(without(unsaved.list(scene), held)) do
    local map = change.entry.map
    if change.problem then
      refuse(report, change, change.problem)
    elseif map then
      by_map[map.file] = tables.append(by_map[map.file] or {}, { change })
    else
      table.insert(own, change)
    end
  end
  if own[1] then
    report_file(report, own, write(scene, own))
  end
  for file, changes in pairs(by_map) do
    report_file(report, changes, map_saving.write(file, changes))
  end
  drop_spent_tweaks(scene)
end

---The values that an entry's tweaks change, also if the whole entry is new.
---@param scene retrace.Document
---@return retrace.Change[]
local function tweaks_of(scene)
  local list = {}
  for _, entry in ipairs(scene.touched or {}) do
    tables.append(list, unsaved.tweaks_of(scene, entry))
  end
  return list
end

---Writes into prefabs or scripts each tweak that has one. Of two that disagree the first is taken,
---and the other stays its own object's.
---@param destination retrace.Destination
---@param report retrace.SaveReport
---@return retrace.Change[] refused
local function apply_all(destination, report)
  local counts, taken, refused = {}, {}, {}
  for _, scene in ipairs(saving.scenes()) do
    for _, change in ipairs(tweaks_of(scene)) do
      local file = applying.file_for(change, destination)
      local part = outline.is_part(change.entry) and destination == "prefab"
      local key = ("%s %s %s %s"):format(
        file,
        part and unsaved.name_of(change.entry),
        change.component,
        change.field and change.field.name
      )
      if file and not taken[key] then
        local written, problem = applying.apply(change, destination)
        taken[key], counts[file] = written, (counts[file] or 0) + (written and 1 or 0)
        if problem and not (written and (change.entry.is_in_scene or change.entry.map)) then
          table.insert(refused, change)
          refuse(report, change, problem)
        end
      end
    end
  end
  for file, count in pairs(counts) do
    if count > 0 then
      announce(report, count, file)
    end
  end
  return refused
end

---Brings every edited scene up to date with the files. Those that do not load are named.
---@param report retrace.SaveReport
---@return retrace.Document[] scenes that can be saved
local function refresh(report)
  local changed, scenes = tables.keys(carry.left), { document.current }
  if document.current and document.current.file then
    table.insert(changed, document.current.file)
  end
  reload.files(changed)
  for file, scene in pairs(carry.left) do
    if not carry.refresh(scene) then
      table.insert(scenes, scene)
    elseif unsaved.list(scene)[1] then
      table.insert(
        report.refused,
        ("the tweaks to %s were not saved: it does not load"):format(file)
      )
    end
  end
  return scenes
end

---Saves all that can be saved. Call it between ticks.
---@param destination? retrace.Destination where tweaks go that have such a place
---@return retrace.SaveReport
function saving.save(destination)
  local report = { saved = {}, refused = {} }
  -- What a prefab or a script has refused must not end up in the scene instead.
  local held = destination and apply_all(destination, report) or {}
  for _, scene in ipairs(refresh(report)) do
    save_scene(scene, report, held)
  end
  hooks.emit("saved", report)
  return report
end

---Writes the running scene with its changes as another file, and leaves its own as it was.
---@param file string a project path
---@return string? problem
function saving.save_as(file)
  local scene = assert(document.current)
  local source, problem = current_source(scene.file)
  if not source then
    return problem
  end
  local path, refusal = rewriting.write(file, source.text)
  if not path then
    return refusal
  end
  scene.file, scene.name = file, file:match("^assets/scenes/(.*)%.json$") or file
  sources.accepted[file], carry.left[file] = { file = file, path = path, text = source.text }, nil
  hooks.emit("source_read", sources.accepted[file])
  return saving.save().refused[1]
end

return saving
