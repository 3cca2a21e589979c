-- A map's custom properties as Lua values.
local ffi = require("ffi")
local native = require("retrace.base.native")
local paths = require("retrace.features.tilemap.paths")

native.include("visual/tilemap.h")
local C = native.C

local properties = {}

---Reads a `TiledProperties` over what a table holds already. A colour is "#rrggbbaa", a file is an
---asset's name, and an object is `{object = id}`; those that are unset are left out.
---@param list any
---@param into? table
---@return table
function properties.read(list, into)
  into = into or {}
  for index = 0, list.count - 1 do
    local name = ffi.string(list.items[index].name)
    into[name] = properties.value(list.items[index], into[name])
  end
  return into
end

---@param property any a `TiledProperty`
---@param inherited any the value that it overrides; a class gives only the members that differ
---@return any
function properties.value(property, inherited)
  local kind, text = property.type, ffi.string(property.text)
  if kind == C.TILED_PROPERTY_NUMBER then
    return property.number
  elseif kind == C.TILED_PROPERTY_BOOLEAN then
    return property.number ~= 0
  elseif kind == C.TILED_PROPERTY_OBJECT then
    return property.number ~= 0 and { object = property.number } or nil
  elseif kind == C.TILED_PROPERTY_CLASS then
    return properties.read(property.members, type(inherited) == "table" and inherited or nil)
  elseif kind == C.TILED_PROPERTY_LIST then
    local items = {}
    for index = 0, property.members.count - 1 do
      items[#items + 1] = properties.value(property.members.items[index])
    end
    return items
  elseif kind ~= C.TILED_PROPERTY_STRING and text == "" then
    return nil
  end
  return kind == C.TILED_PROPERTY_FILE and paths.asset_name(text) or text
end

---An object's own properties, over its template's, over its tile's, over its class's defaults.
---@param map any a `TiledMap`
---@param object any a `TiledObject`
---@return table
function properties.of_object(map, object)
  local values = properties.read(object.class_properties)
  if object.cell ~= 0 then
    properties.read(C.tilemap_tile(map, object.cell).properties, values)
  end
  return properties.read(object.properties, properties.read(object.template_properties, values))
end

return properties
