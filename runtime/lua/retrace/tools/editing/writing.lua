-- Turns checked values and entries back into the JSON that a person would have written.
local color = require("retrace.base.color")
local description = require("retrace.scene.description")
local document = require("retrace.scene.document")
local fields = require("retrace.core.objects.fields")
local json = require("retrace.base.json")
local outline = require("retrace.scene.outline")
local plain = require("retrace.core.schema.plain")
local schema = require("retrace.core.schema")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")
local unsaved = require("retrace.scene.unsaved")
local vec = require("retrace.base.vec")

local writing = {}

local KEY_ORDER = {
  "name",
  "prefab",
  "tags",
  "position",
  "angle",
  "scale",
  "velocity",
  "spin",
  "layer",
  "visible",
  "active",
  "timeless",
  "runs_paused",
  "components",
  "children",
}

local FIRST_COMPONENTS = { "shape", "sprite", "text", "body" }

---Each is given a value, and what the file has there now, whose form it keeps if it can.
---@type table<string, fun(value: any, old: any, field: retrace.Field): any>
local forms = {}

function forms.vec(value, old, field)
  local has_z = value.z ~= 0 or (type(old) == "table" and #old == 3)
  local list = { value.x, value.y, has_z and value.z or nil }
  if field.uniform and type(old) == "number" and value.x == value.y then
    return value.x
  end
  return type(old) == "string" and json.encode(list):sub(2, -2) or list
end

function forms.color(value, old)
  if type(old) ~= "table" and color.convert(color.hex(value)) == value then
    return color.hex(value)
  end
  local has_alpha = value[4] ~= 1 or (type(old) == "table" and #old == 4)
  return { value[1], value[2], value[3], has_alpha and value[4] or nil }
end

function forms.angle(value, old)
  local degrees = ("%.10g"):format(math.deg(value))
  local is_exact = math.rad(tonumber(degrees) or 0) == value
  if is_exact and (value ~= 0 or type(old) == "string") then
    return degrees .. "deg"
  end
  return value
end

-- A polygon's points are flat, and are written so.
function forms.table(value)
  local raw = plain.to_json(value)
  for at, item in ipairs(value) do
    if vec.is(item) and item.z == 0 then
      raw[at] = { item.x, item.y }
    end
  end
  return raw
end

---@param field retrace.Field
---@param value any checked
---@param old? any
---@return any
function writing.value(field, value, old)
  if rawequal(value, json.null) then
    return value
  elseif forms[field.type] then
    return forms[field.type](value, old, field)
  end
  return plain.to_json(value)
end

---@param component string? nil for the object's own fields
---@param checked table
---@return table
function writing.part(component, checked)
  local raw = json.object({})
  for key, field in next, unsaved.schema_of(component).properties do
    if not rawequal(checked[key], nil) then
      raw[key] = writing.value(field, checked[key])
    end
  end
  return json.ordered(raw, unsaved.schema_of(component).exclusive or {})
end

---@param layer retrace.Layer
---@param prefab string?
---@param children table[]
---@return table
local function write_layer(layer, prefab, children)
  local raw = writing.part(nil, layer.fields)
  raw.prefab, raw.children = prefab, children[1] and children
  for name, checked in next, layer.components do
    raw.components = raw.components or json.ordered({}, FIRST_COMPONENTS)
    raw.components[name] = writing.part(name, checked --[[@as table]])
  end
  return json.ordered(raw, KEY_ORDER)
end

---What an entry has from its prefab, or as a part of its parent's.
---@param entry retrace.Entry
---@return retrace.Description
function writing.inherited(entry)
  local base = entry.base
  if outline.is_part(entry) and not base.index then
    return base
  end
  return base.under or document.EMPTY
end

---Whether a tweak stands for leaving the value out of the file.
---@param entry retrace.Entry
---@param component string?
---@param key string
---@return boolean
function writing.is_inherited(entry, component, key)
  local note = unsaved.note_of(entry, component, key)
  local field = unsaved.schema_of(component).by_name[key]
  if not (note and note.is_inherited and entry.tweaks and field) then
    return false
  end
  local tweak = unsaved.part(entry.tweaks, component)[key]
  local inherited = schema.pick(field, unsaved.part(writing.inherited(entry), component))
  return not rawequal(tweak, nil) and plain.equal(schema.value_of(tweak), inherited)
end

---@param entry retrace.Entry
---@param raw table loses the values that the entry is to inherit
local function leave_out_inherited(entry, raw)
  for key in pairs(entry.tweaks.fields) do
    if writing.is_inherited(entry, nil, key) then
      raw[key] = nil
    end
  end
  for name, properties in pairs(raw.components or {}) do
    for _, key in ipairs(tables.keys(properties)) do
      if writing.is_inherited(entry, name, key) then
        properties[key] = nil
      end
    end
  end
end

---An entry as the scene would list it, with its tweaks and its children, and no `--set` values.
---@param entry retrace.Entry
---@param on_listed? fun(entry: retrace.Entry, listed: retrace.Entry[]) is told of each entry's list of
---children. With it, those that the file has elsewhere are left out.
---@return table
function writing.entry(entry, on_listed)
  local written, children, listed = unsaved.written(entry), {}, {}
  for _, child in ipairs(outline.present(entry)) do
    local raw = not (on_listed and outline.is_in_file(child)) and writing.entry(child, on_listed)
    -- A part of a prefab is only mentioned to override it, by its name.
    if raw and (child.base.index or child.added or next(raw)) then
      if not raw.name and outline.is_part(child) then
        raw.name = child.base.fields.name
      end
      children[#children + 1], listed[#listed + 1] = raw, child
    end
  end
  if on_listed then
    on_listed(entry, listed)
  end
  local layer = entry.tweaks and description.merge(written, entry.tweaks) or written
  local raw = write_layer(layer, written --[[@as retrace.Description]].prefab, children)
  if entry.tweaks then
    leave_out_inherited(entry, raw)
  end
  return raw
end

---An object that was spawned in play, where it is now, with the properties that it was given.
---@param object retrace.Object
---@return table
function writing.object(object)
  local values, children = document.values(document.entry_of(object)), {}
  local layer = { fields = tables.copy(values.fields), components = values.components }
  for _, key in ipairs({ "name", "tags", "position", "angle", "scale", "layer" }) do
    local value = fields.get[key](object.slot)
    if vec.is(value) then
      value = vec(json.float32(value.x), json.float32(value.y), json.float32(value.z))
    end
    if plain.equal(value, fields.schema.by_name[key].default) then
      value = nil
    end
    layer.fields[key] = value
  end
  for _, part in ipairs(store.tree(object.slot)) do
    if part.parent == object then
      table.insert(children, writing.object(part))
    end
  end
  return write_layer(layer, nil, children)
end

return writing
