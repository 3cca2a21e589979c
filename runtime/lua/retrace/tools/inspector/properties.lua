-- The selected object's fields and components, from their schemas alone.
local actions = require("retrace.tools.inspector.actions")
local changes = require("retrace.tools.inspector.changes")
local component_menu = require("retrace.tools.inspector.component_menu")
local components = require("retrace.core.objects.components")
local document = require("retrace.scene.document")
local editors = require("retrace.tools.inspector.editors")
local fields = require("retrace.core.objects.fields")
local json = require("retrace.base.json")
local map_saving = require("retrace.tools.editing.map_saving")
local ordering = require("retrace.tools.inspector.ordering")
local origins = require("retrace.core.objects.origins")
local outline = require("retrace.scene.outline")
local preview = require("retrace.tools.inspector.preview")
local state = require("retrace.tools.inspector.state")
local store = require("retrace.core.store")
local structure = require("retrace.tools.editing.structure")
local tables = require("retrace.base.tables")
local types = require("retrace.core.schema.types")
local values = require("retrace.tools.editing.values")

local LABEL_WIDTH, RESET_WIDTH, STATE_HEIGHT = 108, 18, 17
local MAIN_FIELDS = { "position", "angle", "scale" }
local HELP = "Click an object in the view or in the tree, and drag it to move it. "
  .. "The wheel zooms, and the right button pans.\n\n"
  .. "Drag a number sideways, or click it to type. Ctrl+S writes your tweaks into the scene's file.\n\n"
  .. "To see a tweak change the past: pause with F6, tweak, and press F5.\n\n"
  .. "To lay out the scene, switch to editing with F4."

---Which sections are folded, by name. It holds for every object.
local folded = { More = true }

local filter = ""

---The component that has just been added, which is to be scrolled to.
---@type string?
local newest

---What the scrolling area remembers.
---@type {offset: number}
local scroller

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
  local object, component, field = assert(property.object), property.component, property.field
  local options = { hide_label = true, flat = true }
  if is_changed then
    options.icon, options.color = "undo", ui.theme.changed
    local entry = store.entries[object.slot] --[[@as retrace.Entry]]
    options.tooltip = "Reset to " .. preview(values.authored(entry, component, field, true))
    if ui:button("Reset " .. field.name, options) then
      editors.set(property, nil)
    end
  elseif field.optional and not rawequal(value, nil) and types.all[field.type].zero ~= nil then
    options.icon, options.color, options.tooltip = "minus", ui.theme.faint, "Unset"
    if ui:button("Unset " .. field.name, options) then
      editors.set(property, json.null)
    end
  end
end

---Offers to apply an authored value to the prefab or the script, at the end of the row's label.
---@param ui Ui
---@param property retrace.Property
---@param label UiBox
local function apply_button(ui, property, label, is_changed)
  local entry = document.entry_at(property.object.slot)
  local name = "Apply " .. property.field.name
  if entry and (is_changed or ui:points_at(label) or ui.popup_id == ui.scope .. "/" .. name) then
    local change = { kind = "value", scene = document.current, entry = entry }
    change.component, change.field = property.component, property.field
    change.value = values.authored(entry, change.component, change.field)
    change.value = rawequal(change.value, nil) and json.null or change.value
    local options = { x = label.x + label.width - 16, y = label.y, width = 18 }
    options.color = is_changed and ui.theme.changed or ui.theme.dim
    changes.apply_button(ui, name, change, options)
  end
end

---The edit mode shows what is authored, whatever `start` has made of it.
---@param property retrace.Property
---@param live any
---@return any
local function shown_value(property, live)
  local entry = state.is_editing and store.entries[property.object.slot]
  if entry and entry.is_in_scene and document.values(entry).components[property.component] then
    return values.authored(entry, property.component, property.field)
  end
  return live
end

---@param ui Ui
---@param property retrace.Property
---@param value any
local function property_row(ui, property, value)
  local field = property.field
  local is_changed = values.is_changed(property.object, property.component, field)
  value = shown_value(property, value)
  ui:row({ LABEL_WIDTH, 1, RESET_WIDTH }, function()
    local options =
      { id = field.name .. " label", color = is_changed and ui.theme.changed or ui.theme.dim }
    local label = ui:peek(options)
    options.tooltip = ui:points_at(label) and tooltip_of(field) or nil
    options.width = is_changed and label.width - 12 or nil
    ui:label(field.name, options)
    apply_button(ui, property, label, is_changed)
    editors.show(ui, property, value)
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
  if name == newest then
    newest = nil
    scroller.offset = scroller.offset + bar.y - ui.clip.y
  end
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
    editors.set(
      { object = object, component = name, field = definition.schema.by_name.enabled },
      not is_enabled
    )
  end
  options =
    { x = right - 24, y = bar.y, width = 24, height = bar.height, hide_label = true, flat = true }
  options.icon, options.color, options.tooltip = "close", ui.theme.dim, "Remove this component"
  if ui:button("Remove " .. name, options) then
    state.act(actions.remove_component, object, name)
  end
end

---@param section string
---@param all retrace.Field[]
---@return retrace.Field[]
local function fields_to_show(section, all)
  local list = {}
  for _, field in ipairs((filter ~= "" or not folded[section]) and all or {}) do
    local is_hidden = field.is_state and state.is_editing
    if not is_hidden and (passes_filter(section) or passes_filter(field.name)) then
      list[#list + 1] = field
    end
  end
  return list
end

---@param ui Ui
local function component_section(ui, object, component)
  local definition, stored = components.definition_of(component), components.values(component)
  local shown = fields_to_show(definition.name, ordering(definition))
  if filter == "" or shown[1] then
    local enabled =
      { object = object, component = definition.name, field = definition.schema.by_name.enabled }
    component_heading(
      ui,
      object,
      definition,
      shown_value(enabled, rawget(stored, "enabled")) == true
    )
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
  for _, field in ipairs(fields_to_show("More", fields.schema.fields)) do
    if field.name ~= "name" and not tables.index_of(MAIN_FIELDS, field.name) then
      field_row(ui, object, field.name)
    end
  end
end

---@param object retrace.Object
---@return string
local function origin_of(object)
  local entry, count = document.entry_at(object.slot), #state.selection()
  local prefab = entry and entry.base.prefab and ("Prefab %s. "):format(entry.base.prefab) or ""
  if count > 1 then
    return ("%d selected. Changes go to all of them."):format(count)
  elseif entry and entry.is_in_scene then
    local part = outline.is_part(entry) and "Part of a prefab. " or ""
    return prefab .. part .. (entry.added and "Added, and not saved yet." or "Saved in the scene.")
  end
  local source = map_saving.source_of(object)
  if source then
    return ("%sSaved in %s."):format(prefab, source.file:match("[^/]*$"))
  elseif origins.is_part(object.slot) then
    return "Made by its map from the tiles."
  end
  return prefab .. "Spawned by a script, so no scene has it."
end

---@param ui Ui
local function title(ui, object)
  local row = ui.theme.row
  ui:row(state.edit_mode and { 1, row, row, row, row } or { 1, row, row, row }, function()
    editors.show(ui, { object = object, field = fields.schema.by_name.name }, object.name)
    local name = component_menu(ui, object)
    if name then
      folded[name], newest, filter = nil, name, ""
      state.act(structure.add_component, object, name)
    end
    if
      ui:button("Duplicate", { icon = "copy", hide_label = true, tooltip = "Duplicate (Ctrl+D)" })
    then
      state.act(actions.duplicate)
    end
    local options = { icon = "cube", hide_label = true, tooltip = "Make a prefab of it" }
    if state.edit_mode and ui:button("Make prefab", options) then
      state.act(state.edit_mode.make_prefab, object)
    end
    if ui:button("Delete", { icon = "trash", hide_label = true, tooltip = "Delete (Del)" }) then
      state.act(actions.delete)
    end
  end)
  local options = { hide_label = true, icon = "search", placeholder = "Find a property" }
  filter = ui:text_field("Find a property", filter, options)
  ui:label(origin_of(object), { size = 12, color = ui.theme.faint })
end

---@param ui Ui
---@param height number
return function(ui, height)
  local object, top = state.selected(), ui.flow.y
  if not object and state.is_editing then
    return state.edit_mode.scene_panel(ui, height)
  elseif not object then
    ui:label("Nothing is selected", { bold = true, height = ui.theme.row })
    ui:label(HELP, { wrap = true, color = ui.theme.dim })
    return
  end
  title(ui, object)
  ui:scroll("Properties", { height = height - (ui.flow.y - top) }, function()
    scroller = ui:memory(ui.scope)
    sections(ui, object)
  end)
end
