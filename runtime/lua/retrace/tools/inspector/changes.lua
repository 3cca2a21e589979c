-- The list of unsaved changes, in every scene, and the places that a value can be applied to.
local actions = require("retrace.tools.inspector.actions")
local applying = require("retrace.tools.editing.applying")
local discarding = require("retrace.tools.editing.discarding")
local document = require("retrace.scene.document")
local preview = require("retrace.tools.inspector.preview")
local saving = require("retrace.tools.editing.saving")
local schema = require("retrace.core.schema")
local settings = require("retrace.scene.settings")
local state = require("retrace.tools.inspector.state")
local unsaved = require("retrace.scene.unsaved")
local values = require("retrace.tools.editing.values")

local changes = {}

local ROW_HEIGHT = 24
local PLACES = { prefab = "Apply to the prefab %s", default = "Make it the default of %s" }

---@param change retrace.Change
---@param destination retrace.Destination
local function apply(change, destination)
  local file, problem = applying.apply(change, destination)
  if file then
    state.say(("Saved %s to %s"):format(unsaved.describe(change), file))
  end
  return file, problem
end

---@param change retrace.Change
---@return string[] labels
---@return table<string, retrace.Destination> by_label
local function places_for(change)
  local labels, by_label = {}, {}
  for _, destination in ipairs({ "prefab", "default" }) do
    local file = applying.file_for(change, destination)
    if file then
      local name = file:match("^assets/prefabs/(.*)%.json$") or change.component
      table.insert(labels, PLACES[destination]:format(name))
      by_label[labels[#labels]] = destination
    end
  end
  return labels, by_label
end

---A button that offers to write a value into the object's prefab or script, if it has either.
---@param ui Ui
---@param label string
---@param change retrace.Change
---@param options UiButtonOptions
function changes.apply_button(ui, label, change, options)
  local labels, by_label = places_for(change)
  options.icon, options.hide_label, options.flat = "more", true, true
  options.tooltip = "Apply to its prefab, or to the script's default"
  if not labels[1] then
    ui:place(options)
    return
  end
  ui:button(label, options)
  local owner = ui.items[#ui.items]
  local wide = setmetatable({ width = 320 }, { __index = owner })
  local choice = ui:choose(wide, labels)
  if choice then
    state.act(apply, change, by_label[choice])
  end
end

---@param change retrace.Change
---@return string
local function values_text(change)
  local old
  if change.setting then
    old = settings.get(change.scene.file_settings, change.setting)
  elseif change.field then
    old = values.authored(change.entry, change.component, change.field, true)
  else
    return ""
  end
  return preview(old) .. " → " .. preview(schema.value_of(change.value))
end

---@param ui Ui
---@param change retrace.Change
local function row(ui, change)
  local theme, name = ui.theme, unsaved.describe(change)
  local place = change.scene ~= document.current and change.scene.name .. ": " or ""
  ui:row({ 1, 0.8, 22, 22 }, function()
    local options = { flat = true, align = "left", id = "change", tooltip = change.problem }
    options.color = change.problem and theme.danger or theme.changed
    if ui:button(place .. name, options) then
      state.act(state.select, document.living(change.entry))
    end
    ui:label(values_text(change), { color = theme.dim, size = 12 })
    changes.apply_button(ui, "Apply " .. name, change, { color = theme.dim })
    options = { icon = "undo", hide_label = true, flat = true, tooltip = "Discard this change" }
    if ui:button("Discard " .. name, options) then
      state.act(discarding.one, change)
    end
  end)
end

function changes.discard_all()
  for _, scene in ipairs(saving.scenes()) do
    discarding.all(scene)
  end
  state.say("Discarded the changes. Ctrl+Z brings them back.")
end

---@param ui Ui
---@param height number
function changes.panel(ui, height)
  local pending = actions.pending()
  if not pending[1] then
    ui:label("Everything is saved.", { color = ui.theme.faint })
    return
  end
  ui:list("Changes", #pending, { height = height, row_height = ROW_HEIGHT }, function(index)
    row(ui, pending[index])
  end)
end

return changes
