-- Throws unsaved changes away. That too can be undone.
local json = require("retrace.base.json")
local outline = require("retrace.scene.outline")
local placing = require("retrace.tools.editing.placing")
local references = require("retrace.tools.editing.references")
local scene_settings = require("retrace.tools.editing.scene_settings")
local settings = require("retrace.scene.settings")
local states = require("retrace.tools.editing.states")
local undo = require("retrace.tools.editing.undo")
local unsaved = require("retrace.scene.unsaved")
local values = require("retrace.tools.editing.values")

local discarding = {}

---The place that the file has for an entry, among its siblings as they are now.
---@param scene retrace.Document
---@param entry retrace.Entry
---@return retrace.Place
local function filed_place(scene, entry)
  local place, count = { parent = outline.home(entry), index = 1 }, 0
  for _, other in ipairs(outline.present(place.parent or scene)) do
    count = count + (other == entry and 0 or 1)
    local is_filed = other ~= entry and not (other.added or other.moved_from)
    if is_filed and (outline.is_part(other) or other.base.index < (entry.base.index or 0)) then
      place.index = count + 1
    end
  end
  return place
end

---@type table<string, fun(change: retrace.Change, label: string)>
local reverts = {}

function reverts.value(change)
  local is_name = change.field.name == "name" and not change.component
  local users = is_name and references.to(change.scene, change.entry) or {}
  values.put(change.scene, change, nil)
  for _, user in ipairs(users) do
    values.put(change.scene, user, references.name_of(change.entry) or json.null)
  end
  if is_name then
    references.relink(change.scene, change.entry)
  end
end

function reverts.setting(change)
  local path = assert(change.setting)
  scene_settings.set(change.scene, path, settings.get(change.scene.file_settings, path))
end

function reverts.add(change, label)
  values.clear_references(change.scene, { change.entry })
  placing.move(change.scene, label, change.entry, nil)
end

---Puts an entry, and all that the file has it inside, back where the file has them.
---@param scene retrace.Document
---@param entry retrace.Entry?
---@param label string
local function bring_home(scene, entry, label)
  if entry then
    bring_home(scene, outline.home(entry), label)
  end
  if entry and (entry.deleted or entry.moved_from) then
    placing.move(scene, label, entry, filed_place(scene, entry))
  end
end

function reverts.move(change, label)
  local scene, entry = change.scene, change.entry
  local home = outline.home(entry)
  -- It can only go back into a parent that is there, and is not inside it.
  if outline.is_gone(home) or outline.is_within(home, entry) then
    bring_home(scene, home, label)
  end
  placing.move(scene, label, entry, filed_place(scene, entry))
end

reverts.delete = reverts.move

---@param properties table|false
local function component_setter(properties)
  return function(change, label)
    states.change(change.scene, label, change.entry, function()
      states.set_component(change.scene, change.entry, change.component, properties)
    end)
  end
end

reverts.add_component, reverts.remove_component = component_setter(false), component_setter({})

---@param change retrace.Change
---@return true?
---@return string? problem
function discarding.one(change)
  local label, scene = "discarding " .. unsaved.describe(change), change.scene
  local problem = change.kind == "value" and values.reset_problem(scene, change)
  if problem then
    return nil, problem
  end
  undo.group(label, function()
    reverts[change.kind](change, label)
    values.follow_references(scene)
  end)
  return true
end

---@param scene retrace.Document
function discarding.all(scene)
  undo.group("discarding all changes", function()
    -- Bringing an object back uncovers the changes inside it, and deleting one hides them.
    for _, kind in ipairs({ "move", "delete", "move", "add", "remove_component", false, false }) do
      for _, change in ipairs(unsaved.list(scene)) do
        if not kind or change.kind == kind then
          reverts[change.kind](change, "discarding")
        end
      end
    end
  end)
end

return discarding
