-- Turns checked values and entries back into the JSON that a person would have written.
local color = require("retrace.base.color")
local description = require("retrace.scene.description")
local document = require("retrace.scene.document")
local fields = require("retrace.core.objects.fields")
local json = require("retrace.base.json")
local plain = require("retrace.core.schema.plain")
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
  return raw
end

---@param layer retrace.Layer
---@param prefab string?
---@param children table[]
---@return table
local function write_layer(layer, prefab, children)
  local raw = writing.part(nil, layer.fields)
  raw.prefab, raw.children = prefab, children[1] and children
  for name, checked in next, layer.components do
    raw.components = raw.components or {}
    raw.components[name] = writing.part(name, checked --[[@as table]])
  end
  return json.ordered(raw, KEY_ORDER)
end

---An entry as the scene would list it, with its tweaks and its children, and no `--set` values.
---@param entry retrace.Entry
---@return table
function writing.entry(entry)
  local written, children = unsaved.written(entry), {}
  for _, child in ipairs(entry.children) do
    local raw = not child.deleted and writing.entry(child)
    -- A part of a prefab is only mentioned to override it, by its name.
    if raw and (child.base.index or child.added or next(raw)) then
      if not raw.name and not child.base.index then
        raw.name = child.base.fields.name
      end
      children[#children + 1] = raw
    end
  end
  local layer = entry.tweaks and description.merge(written, entry.tweaks) or written
  return write_layer(layer, written --[[@as retrace.Description]].prefab, children)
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
