-- An editor for each type of field. Each adds one widget's worth to the row that it is in.
local asset_kinds = require("retrace.tools.inspector.asset_kinds")
local index = require("retrace.core.store.index")
local json = require("retrace.base.json")
local offered = require("retrace.project.offered")
local plain = require("retrace.core.schema.plain")
local preview = require("retrace.tools.inspector.preview")
local state = require("retrace.tools.inspector.state")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")
local tracks = require("retrace.tools.inspector.tracks")
local types = require("retrace.core.schema.types")
local undo = require("retrace.tools.editing.undo")
local values = require("retrace.tools.editing.values")
local vec = require("retrace.base.vec")
local writing = require("retrace.tools.editing.writing")

---One field of the selected object, or else something with a `set` of its own.
---@class retrace.Property
---@field object? retrace.Object
---@field component? string
---@field field retrace.Field
---@field set? fun(value: any, is_text: boolean?): any, string?

local NONE, LINE_END = "(none)", "¶"
local MOST_EDITED_ITEMS = 400

-- What an optional field is given when it is first set, where zero would be of no use.
local FIRST_VALUES =
  { number = 32, integer = 1, vec = { 64, 64 }, table = { { -32, 32 }, { 32, 32 }, { 0, -32 } } }

---Makes a change to every selected object that has the property, as one step. Names are not shared.
---@param property retrace.Property
---@param change fun(object: retrace.Object): any, string?
local function change_selected(property, change)
  local name, objects = property.field.name, state.selection()
  if
    not tables.index_of(objects, property.object) or (name == "name" and not property.component)
  then
    objects = { property.object }
  end
  local function change_each()
    for _, object in ipairs(objects) do
      if not objects[2] or not property.component or object:get(property.component) then
        local _, problem = change(object)
        if problem then
          return nil, ("%s: %s"):format(name, problem)
        end
      end
    end
  end
  if objects[2] then
    state.act(undo.group, ("%s of %d objects"):format(name, #objects), change_each)
  else
    state.act(change_each)
  end
end

---@param property retrace.Property
---@param value any nil resets it
---@param is_text? boolean
local function set(property, value, is_text)
  if property.set then
    return state.act(property.set, value, is_text)
  end
  change_selected(property, function(object)
    return values.set(object, property.component, property.field.name, value, is_text)
  end)
end

local function number_options(field, scale)
  local options = { hide_label = true, unclamped = true, step = field.step and field.step * scale }
  options.min, options.max = field.min and field.min * scale, field.max and field.max * scale
  return options
end

local function number_widget(ui, field, value, options)
  local has_range = options.track or tracks.is_declared(field)
  return (has_range and ui.slider or ui.drag)(ui, field.name, value, options)
end

---@type table<string, fun(ui: Ui, property: retrace.Property, value: any)>
local editors = {}

function editors.number(ui, property, value)
  local options = number_options(property.field, 1)
  if property.field.type == "integer" then
    options.step, options.speed = options.step or 1, 0.2
  elseif property.component then
    options.track = tracks.fitted(property, value, ui.input:down("mouse_left"))
  end
  local result, changed = number_widget(ui, property.field, value, options)
  if changed then
    set(property, result)
  end
end

editors.integer = editors.number

function editors.angle(ui, property, value)
  local options = number_options(property.field, math.deg(1))
  options.suffix, options.speed = "°", 1
  local degrees, changed = number_widget(ui, property.field, json.float32(math.deg(value)), options)
  if changed then
    set(property, math.rad(degrees))
  end
end

function editors.boolean(ui, property, value)
  if select(2, ui:checkbox(property.field.name, value, { hide_label = true })) then
    set(property, not value)
  end
end

function editors.string(ui, property, value)
  local options = { hide_label = true, deferred = true }
  local line, changed =
    ui:text_field(property.field.name, (value or ""):gsub("\n", LINE_END), options)
  if changed then
    if line == "" and property.field.optional then
      set(property, json.null)
    else
      set(property, (line:gsub(LINE_END, "\n")))
    end
  end
end

---@return number?
local function largest_other_axis(value, axis)
  local largest = 0
  for _, other in ipairs({ "x", "y", "z" }) do
    if other ~= axis then
      largest = math.max(largest, math.abs(value[other]))
    end
  end
  return largest > 0 and largest or nil
end

function editors.vec(ui, property, value)
  local field = property.field
  local axes = field.uniform and { "x", "y" } or { "x", "y", "z" }
  ui:row(field.uniform and 2 or { 1, 1, value.z == 0 and 0.55 or 1 }, function()
    for _, axis in ipairs(axes) do
      local options = number_options(field, 1)
      options.prefix, options.speed = axis, field.name == "position" and 1 or nil
      options.typical = largest_other_axis(value, axis)
      local number, changed = ui:drag(field.name .. "." .. axis, json.float32(value[axis]), options)
      if changed and property.set then
        set(
          property,
          vec.from(tables.copy({ x = value.x, y = value.y, z = value.z }, { [axis] = number }))
        )
      elseif changed then
        change_selected(property, function(object)
          return values.set_axis(object, property.component, field, axis, number)
        end)
      end
    end
  end)
end

function editors.color(ui, property, value)
  local color, changed = ui:color(property.field.name, value, { hide_label = true })
  if changed then
    set(property, color)
  end
end

function editors.enum(ui, property, value)
  local field = property.field
  local choice, changed =
    ui:dropdown(field.name, value, field.options, { hide_label = true, placeholder = NONE })
  if changed then
    set(property, choice)
  end
end

---@param names_of fun(field: retrace.Field, value: any): table<string, any>
local function name_editor(names_of)
  return function(ui, property, value)
    local function choices()
      return tables.append({ NONE }, tables.keys(names_of(property.field, value)))
    end
    local shown = store.is_object(value) and preview(value) or value or NONE
    local name, changed = ui:dropdown(property.field.name, shown, choices, { hide_label = true })
    if changed then
      set(property, name == NONE and json.null or name)
    end
  end
end

editors.object = name_editor(function()
  return index.names.rosters
end)

editors.prefab = name_editor(function()
  return offered("assets/prefabs", ".json")
end)

editors.asset = name_editor(function(field, value)
  return asset_kinds.list(asset_kinds.wanted_by(field, value))
end)

---@return integer left what remains of the allowance; below 0 for a table that is too large
local function count_down(value, left)
  if left < 0 or type(value) ~= "table" then
    return left
  end
  for _, item in next, value do
    left = count_down(item, left - 1)
    if left < 0 then
      break
    end
  end
  return left
end

function editors.table(ui, property, value)
  if count_down(value, MOST_EDITED_ITEMS) < 0 then
    ui:label(
      preview(value),
      { mono = true, color = ui.theme.dim, tooltip = "Too large to edit here" }
    )
    return
  end
  local is_points = type(value) == "table" and vec.is(value[1]) and property.field.check
  local shown = is_points and writing.value(property.field, value) or plain.to_json(value)
  local written = json.encode(shown, { spaced = true })
  if written == "{}" and property.field.check then
    written = "[]"
  end
  local options = { hide_label = true, deferred = true, mono = true }
  local text, changed = ui:text_field(property.field.name, written, options)
  if changed then
    set(property, text, true)
  end
end

local function first_value(field)
  for _, candidate in ipairs({ FIRST_VALUES[field.type] or json.null, field.max or json.null }) do
    if
      candidate ~= json.null
      and (field.type ~= "table" or field.check)
      and types.check(field, candidate)
    then
      return candidate
    end
  end
  return types.all[field.type].zero
end

---@param ui Ui
---@param property retrace.Property
---@param value any
local function show(ui, property, value)
  local field = property.field
  local kind = types.all[field.type]
  if rawequal(value, nil) and kind.zero ~= nil and field.type ~= "string" then
    local options = { id = field.name, flat = true, align = "left", color = ui.theme.faint }
    options.tooltip = "Click to give it a value"
    if ui:button("not set", options) then
      set(property, first_value(field))
    end
  elseif rawequal(value, nil) or field.type == "table" then
    editors[field.type](ui, property, value)
  else
    -- A script may have stored anything, which is then shown as it is.
    local converted = kind.convert(value, field)
    if rawequal(converted, nil) then
      editors.table(ui, property, value)
    else
      editors[field.type](ui, property, converted)
    end
  end
end

return { show = show, set = set }
