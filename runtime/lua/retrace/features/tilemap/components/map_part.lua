-- The `map_part` component, which a `tilemap` puts on the objects that draw a piece of it.
local canvas = require("retrace.features.display.canvas")
local core_component = require("retrace.core.objects.core_component")
local hooks = require("retrace.base.hooks")
local maps = require("retrace.features.tilemap.maps")
local painters = require("retrace.features.display.painters")
local painting = require("retrace.features.tilemap.painting")
local shown = require("retrace.features.tilemap.shown")
local store = require("retrace.core.store")

---@param object retrace.Object
---@param renderer any
local function paint(object, renderer)
  local values = core_component.values(store.components[object.slot].map_part)
  local map, whole = maps.get(values), shown.by_slot[store.families[object.slot].parent]
  if map then
    painting.tile_object(renderer, map, map.objects[values.tile_object])
  elseif whole then
    painting.layers(renderer, whole, values.first_layer, values.last_layer)
  end
end

---@param slot integer
---@param values table
local function apply(slot, values)
  local map, whole = maps.get(values), shown.by_slot[store.families[slot].parent]
  local foot = map and painting.foot_of_object(map.objects[values.tile_object])
    or whole and painting.foot_of_layers(whole.map)
  painters.set(store.objects[slot] --[[@as retrace.Object]], values.enabled and paint or nil, foot)
end

-- An edited map may have another top, and its tile objects other sizes.
hooks.on("map_reloaded", function()
  for _, object in ipairs(store.all()) do
    local part, whole = store.components[object.slot].map_part, shown.by_slot[object.slot]
    if whole then
      canvas.looks.feet[object.slot] = painting.foot_of_layers(whole.map)
    elseif part then
      apply(object.slot, core_component.values(part))
    end
  end
end)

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
  apply = apply,
  detach = function(slot)
    painters.set(store.objects[slot] --[[@as retrace.Object]], nil)
  end,
})
