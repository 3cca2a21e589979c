-- Checks what scripts give to a `tilemap`'s methods.
local raise = require("retrace.base.raise")
local shown = require("retrace.features.tilemap.shown")
local store = require("retrace.core.store")
local wording = require("retrace.base.wording")

local arguments = {}

---@param self retrace.Tilemap
---@return retrace.Map
---@return retrace.Object
function arguments.map_of(self)
  if type(self) ~= "table" or not store.is_object(rawget(self, 2)) then
    raise("call a tilemap's methods with a colon, as in map:size()")
  end
  local each = shown.by_slot[store.slot_of(self.object)]
  if not each then
    raise("this tilemap is disabled, or has no map")
  end
  return each.map, each.owner
end

---@param map retrace.Map
---@param name any
---@return retrace.MapLayer
function arguments.layer_named(map, name)
  local names = {}
  for index = #map.layers, 1, -1 do
    if map.layers[index].name == name then
      return map.layers[index]
    end
    names[map.layers[index].name] = true
  end
  local source = map.file:find("^assets/%(layout ") and "layout" or map.file
  return raise("%s: %s", source, wording.unknown("layer", name, names)) --[[@as any]]
end

---@param column any
---@param row any
function arguments.require_cell(column, row)
  if type(column) ~= "number" or type(row) ~= "number" or (column + row) * 0 ~= 0 then
    raise(wording.expected("a column and a row", { column, row }))
  end
end

return arguments
