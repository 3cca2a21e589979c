-- The `map_part` component, which a `tilemap` puts on the objects that draw a piece of it.
local core_component = require("retrace.core.objects.core_component")
local maps = require("retrace.features.tilemap.maps")
local painters = require("retrace.features.display.painters")
local painting = require("retrace.features.tilemap.painting")
local shown = require("retrace.features.tilemap.shown")
local store = require("retrace.core.store")

---@param object retrace.Object
---@param renderer any
local function paint(object, renderer)
  local values = core_component.values(store.components[object.slot].map_part)
  local map, whole = maps.get(values.map), shown.by_slot[store.families[object.slot].parent]
  if map then
    painting.tile_object(renderer, map, map.objects[values.tile_object])
  elseif whole then
    painting.layers(renderer, whole, values.first_layer, values.last_layer)
  end
end

return core_component.define({
  name = "map_part",
  doc = "Draws a piece of a map; a tilemap adds it to objects that it makes",
  properties = {
    map = { type = "asset", doc = "The Tiled file that has the tile object" },
    tile_object = { default = "", doc = "The id of the tile object to draw" },
    first_layer = {
      type = "integer",
      default = 1,
      min = 1,
      doc = "Or of the parent's map, from this layer",
    },
    last_layer = { type = "integer", min = 0, doc = "Up to this one" },
  },
  apply = function(slot, values)
    painters.set(store.objects[slot] --[[@as retrace.Object]], values.enabled and paint or nil)
  end,
  detach = function(slot)
    painters.set(store.objects[slot] --[[@as retrace.Object]], nil)
  end,
})
