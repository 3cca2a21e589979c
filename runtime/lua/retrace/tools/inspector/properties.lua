-- The selected object's fields and components, from their schemas alone.
local actions = require("retrace.tools.inspector.actions")
local components = require("retrace.core.objects.components")
local editor = require("retrace.tools.inspector.editors")
local fields = require("retrace.core.objects.fields")
local files = require("retrace.base.files")
local json = require("retrace.base.json")
local offered = require("retrace.project.offered")
local offering = require("retrace.tools.inspector.offering")
local preview = require("retrace.tools.inspector.preview")
local registry = require("retrace.core.objects.registry")
local state = require("retrace.tools.inspector.state")
local store = require("retrace.core.store")
local structure = require("retrace.tools.editing.structure")
local tables = require("retrace.base.tables")
local tweaks = require("retrace.scene.tweaks")
local types = require("retrace.core.schema.types")
local values = require("retrace.tools.editing.values")

local LABEL_WIDTH, RESET_WIDTH, STATE_HEIGHT = 108, 18, 17
local MAIN_FIELDS = { "position", "angle", "scale" }
local HELP = "Click an object in the view or in the tree, and drag it to move it. "
  .. "The wheel zooms, and the right button pans.\n\n"
  .. "Drag a number sideways, or click it to type. Ctrl+S writes your tweaks into the scene's file.\n\n"
  .. "To see a tweak change the past: pause with F6, tweak, and press F5."

---Which sections are folded, by name. It holds for every object.
local folded = { More = true }

local filter = ""

local function passes_filter(name)
  return name:lower():find(filter:lower(), 1, true) ~= nil
end

---@param field retrace.Field
local function tooltip_of(field)
  local text = field.name
  if field.doc then
    text = text .. ": " .. field.doc
  end
  text = text .. "\nTakes " .. types.describe(field)
  if not rawequal(field.default, nil) then
    text = text .. "; by default " .. preview(field.default)
  end
  return text .. "."
end

---@param ui Ui
---@param property retrace.Property
local function reset_button(ui, property, value, is_changed)
  local object, component, field = property.object, property.component, property.field
  local options = { hide_label = true, flat = true }
  if is_changed then
    options.icon, options.color = "undo", ui.theme.changed
    local entry = store.entries[object.slot] --[[@as retrace.Entry]]
    options.tooltip = "Reset to " .. preview(values.authored(entry, component, field, true))
    if ui:button("Reset " .. field.name, options) then
      state.act(tweaks.clear, object, component, field.name)
    end
  elseif field.optional and not rawequal(value, nil) and types.all[field.type].zero ~= nil then
    options.icon, options.color, options.tooltip = "minus", ui.theme.faint, "Unset"
    if ui:button("Unset " .. field.name, options) then
      state.act(tweaks.set, object, component, field.name, json.null)
    end
  end
end

---@param ui Ui
---@param property retrace.Property
---@param value any
local function property_row(ui, property, value)
  local field = property.field
  local is_changed = values.is_changed(property.object, property.component, field)
  ui:row({ LABEL_WIDTH, 1, RESET_WIDTH }, function()
    local options =
      { id = field.name .. " label", color = is_changed and ui.theme.changed or ui.theme.dim }
    options.tooltip = ui:points_at(ui:peek(options)) and tooltip_of(field) or nil
    ui:label(field.name, options)
    editor(ui, property, value)
    reset_button(ui, property, value, is_changed)
  end)
end

---@param ui Ui
local function state_row(ui, field, value)
  ui:row({ LABEL_WIDTH, 1 }, function()
    local text = preview(value)
    ui:label(field.name, { height = STATE_HEIGHT, color = ui.theme.faint, tooltip = field.doc })
    ui:label(text, {
      height = STATE_HEIGHT,
      id = field.name .. " state",
      color = ui.theme.timeless,
      mono = true,
      size = 12,
      tooltip = #text > 26 and text or nil,
    })
  end)
end

---@param ui Ui
---@return UiItem bar
local function heading(ui, name, tooltip)
  ui:space(2)
  local bar = ui:area(name, { id = "heading", tooltip = tooltip, height = ui.theme.row + 2 })
  if bar.clicked then
    folded[name] = not folded[name]
  end
  ui:paint_box(bar, { fill = bar.hovered and ui.theme.hover or ui.theme.button })
  ui:paint_icon(folded[name] and "right" or "down", ui.inset(bar, 2, bar.width - 22), ui.theme.dim)
  ui:paint_text(name, ui.inset(bar, 24, 52), { bold = true })
  return bar
end

---@param ui Ui
local function component_heading(ui, object, definition, is_enabled)
  local name = definition.name
  local about = definition.doc or definition.file
  if definition.doc and definition.file then
    about = definition.doc .. "\n" .. definition.file
  end
  local bar = heading(ui, name, about)
  local right = bar.x + bar.width
  local options = {
    x = right - 46,
    y = bar.y,
    width = 18,
    height = bar.height,
    hide_label = true,
    tooltip = "Enabled",
  }
  if select(2, ui:checkbox("enabled", is_enabled, options)) then
    state.act(tweaks.set, object, name, "enabled", not is_enabled)
  end
  options =
    { x = right - 24, y = bar.y, width = 24, height = bar.height, hide_label = true, flat = true }
  options.icon, options.color, options.tooltip = "close", ui.theme.dim, "Remove this component"
  if ui:button("Remove " .. name, options) then
    state.act(structure.remove_component, object, name)
  end
end

-- Properties that exclude each other, such as a shape's geometry, are kept together at the top.
local function fields_to_show(section, described)
  local list = {}
  if folded[section] and filter == "" then
    return list
  end
  for _, wants_exclusive in ipairs({ true, false }) do
    for _, field in ipairs(described.fields) do
      local is_exclusive = tables.index_of(described.exclusive or {}, field.name) ~= nil
      if
        is_exclusive == wants_exclusive and (passes_filter(section) or passes_filter(field.name))
      then
        list[#list + 1] = field
      end
    end
  end
  return list
end

---@param ui Ui
local function component_section(ui, object, component)
  local definition, stored = components.definition_of(component), components.values(component)
  local shown = fields_to_show(definition.name, definition.schema)
  if filter == "" or shown[1] then
    component_heading(ui, object, definition, rawget(stored, "enabled") == true)
  end
  for _, field in ipairs(shown) do
    if field.is_state then
      state_row(ui, field, rawget(stored, field.name))
    elseif field.name ~= "enabled" then
      property_row(
        ui,
        { object = object, component = definition.name, field = field },
        rawget(stored, field.name)
      )
    end
  end
end

local function field_row(ui, object, name)
  property_row(
    ui,
    { object = object, field = fields.schema.by_name[name] },
    fields.get[name](object.slot)
  )
end

-- Scripts are not run to find out which are behaviours: that could have effects on the game.
local function addable_components(object)
  local names, scripts = tables.copy(registry.core), offered("scripts", ".lua")
  for name, path in pairs(scripts) do
    names[name] = names[name] or (files.read(path) or ""):find("behaviour%s*[({]")
  end
  for _, component in ipairs(store.components[object.slot]) do
    names[components.definition_of(component).name] = nil
  end
  return offering(names, scripts)
end

---@param ui Ui
local function sections(ui, object)
  for _, name in ipairs(MAIN_FIELDS) do
    field_row(ui, object, name)
  end
  -- Behaviours first: they hold what a designer most often tunes.
  for _, wants_core in ipairs({ false, true }) do
    for _, component in ipairs(store.components[object.slot]) do
      local definition = components.definition_of(component)
      if (definition.core ~= nil) == wants_core then
        ui:within(
          { scope = ui.scope .. "/" .. definition.name },
          component_section,
          ui,
          object,
          component
        )
      end
    end
  end
  heading(ui, "More", "The object's other fields")
  for _, field in ipairs(fields_to_show("More", fields.schema)) do
    if field.name ~= "name" and not tables.index_of(MAIN_FIELDS, field.name) then
      field_row(ui, object, field.name)
    end
  end
end

local function origin_of(object)
  local entry = store.entries[object.slot]
  local prefab = entry and entry.base.prefab and ("Prefab %s. "):format(entry.base.prefab) or ""
  if not (entry and entry.is_in_scene) then
    return prefab .. "Spawned in play: tweaks cannot be saved."
  end
  return prefab .. (entry.added and "Added, and not saved yet." or "")
end

---@param ui Ui
local function title(ui, object)
  local row = ui.theme.row
  ui:row({ 1, row, row, row }, function()
    editor(ui, { object = object, field = fields.schema.by_name.name }, object.name)
    local name = ui:choice_button("Add component", function()
      return addable_components(object)
    end, { icon = "plus", hide_label = true, tooltip = "Add a component" })
    if name then
      folded[name] = nil
      state.act(structure.add_component, object, name)
    end
    if
      ui:button("Duplicate", { icon = "copy", hide_label = true, tooltip = "Duplicate (Ctrl+D)" })
    then
      state.act(actions.duplicate)
    end
    if ui:button("Delete", { icon = "trash", hide_label = true, tooltip = "Delete (Del)" }) then
      state.act(actions.delete)
    end
  end)
  local options = { hide_label = true, icon = "search", placeholder = "Find a property" }
  filter = ui:text_field("Find a property", filter, options)
  local origin = origin_of(object)
  if origin ~= "" then
    ui:label(origin, { size = 12, color = ui.theme.faint })
  end
end

---@param ui Ui
---@param height number
return function(ui, height)
  local object, top = state.selected(), ui.flow.y
  if not object then
    ui:label("Nothing is selected", { bold = true, height = ui.theme.row })
    ui:label(HELP, { wrap = true, color = ui.theme.dim })
    return
  end
  title(ui, object)
  ui:scroll("Properties", { height = height - (ui.flow.y - top) }, function()
    sections(ui, object)
  end)
end
