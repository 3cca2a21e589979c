-- In any map that loads, an edit to an object is refused, or reads back and leaves the others alone.
local fuzz = require("tests.fuzz.support")
local maps = require("retrace.features.tilemap.maps")
local properties = require("retrace.features.tilemap.properties")
local rewriting = require("retrace.tools.editing.rewriting")
local tables = require("retrace.base.tables")
local tiled_text = require("retrace.tools.editing.tiled_text")

local FILE = "assets/maps/input.tmx"
local PROPERTIES = {
  { name = "speed", type = "float", value = 2.5 },
  { name = "says", type = "string", value = "<a> & 'b'\n\"%1\"" },
  { name = "open", type = "bool", value = true },
}

local function loaded(text)
  fuzz.write(FILE, text)
  return maps.load(FILE)
end

local function edited(input, edit, key, change)
  local map, problem = loaded(rewriting.as_text(input, function(text)
    return edit(text, key, change)
  end))
  fuzz.require(map, problem)
  return map, fuzz.require(map.objects[key], "the object is lost").data
end

fuzz.run(function(input)
  local before = assert(loaded(input))
  local keys = tables.keys(before.objects)
  table.sort(keys)
  local key = assert(keys[#input % math.max(#keys, 1) + 1], "no objects")

  for _, property in ipairs(PROPERTIES) do
    local map, object = edited(input, tiled_text.set_property, key, property)
    fuzz.require(properties.of_object(map.data, object)[property.name] == property.value)
    fuzz.require(#tables.keys(map.objects) == #keys)
  end

  local map = edited(input, tiled_text.move, key, { x = 3, y = 0 })
  for other, object in pairs(before.objects) do
    local distance = map.objects[other].data.position.x - object.data.position.x
    fuzz.require(math.abs(distance - (other == key and 3 or 0)) < 0.001)
  end
end)
