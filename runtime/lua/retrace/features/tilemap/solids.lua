-- Describes the static bodies, which are obstacles too, that make a map solid.
local description = require("retrace.scene.description")
local ffi = require("ffi")
local geometry = require("retrace.features.tilemap.geometry")
local log = require("retrace.base.log")
local native = require("retrace.base.native")
local new_table = require("table.new")
local overrides = require("retrace.features.tilemap.overrides")
local properties = require("retrace.features.tilemap.properties")
local spawns = require("retrace.features.tilemap.spawns")
local strays = require("retrace.features.tilemap.strays")
local tables = require("retrace.base.tables")
local vec = require("retrace.base.vec")
local wording = require("retrace.base.wording")

local C = native.C

---What a body of a tile layer stands for. It is the `solid_role` of its description.
---@class retrace.SolidRole
---@field layer integer
---@field is_of_objects? boolean it is a shape in an object layer, which no change of tiles touches
---@field can_be_cut? boolean of one that is merged across the layer
---@field chunk? string the key of the chunk that it belongs to, if it is not
---@field identity? string the same for a later body of the chunk that differs only in its quads

---@class retrace.Description
---@field solid_role? retrace.SolidRole

local solids = {}

---Every one of them has this tag.
solids.TAG = "map_solid"

local found, found_count = native.new("const TileSolid *[1]"), native.new("int[1]")

---Whether a layer or an object is solid; nil if its properties do not say.
---@param values table
---@return boolean?
function solids.setting(values)
  if values.solid == nil then
    return nil
  end
  return values.solid == true or values.solid == "true"
end

---What all of a layer's bodies share. Of its properties, `tags` and "component.property" count.
---@param values table the layer's properties
---@return retrace.Description?
---@return string? problem
local function describe_common(values)
  local given = { shape = { visible = false }, body = { type = "static" }, obstacle = {} }
  local draft = { raw = { components = given }, has = {}, links = {} }
  for key, value in pairs(values) do
    if key == "tags" or key:find("^.+%.[^.]+$") then
      overrides.apply(draft, key, value)
    end
  end
  local common, problem = spawns.check(draft.raw)
  if common then
    common.fields.tags = tables.copy(common.fields.tags or {})
    if not tables.index_of(common.fields.tags, solids.TAG) then
      table.insert(common.fields.tags, solids.TAG)
    end
  end
  return common, problem
end

---@param solid any a `TileSolid`
---@return number[]
local function quads_of(solid)
  local numbers, points = new_table(2 * solid.point_count, 0), solid.points
  for at = 1, solid.point_count do
    numbers[2 * at - 1], numbers[2 * at] = points[at - 1].x, points[at - 1].y
  end
  return numbers
end

---@param solid any
---@return table? checked the geometry of its shape
---@return retrace.Problem?
local function shape_of(solid)
  local size = vec(solid.size.x, solid.size.y)
  if solid.kind == C.TILE_SOLID_QUADS then
    return { quads = quads_of(solid) } -- C has checked them
  elseif solid.kind == C.TILE_SOLID_BOX then
    return description.check_component("shape", { size = size })
  elseif solid.kind == C.TILE_SOLID_CIRCLE then
    return description.check_component("shape", { radius = size.x / 2 })
  elseif solid.kind == C.TILE_SOLID_SEGMENT then
    return description.check_component("shape", { length = size:length() })
  end
  local points = {}
  for at = 1, solid.point_count do
    points[at] = vec(solid.points[at - 1].x, solid.points[at - 1].y)
  end
  return description.check_component("shape", { points = points })
end

---@param common retrace.Description
---@param solid any
---@param shape table
---@param offset retrace.Vec
---@return retrace.Description
local function describe(common, solid, shape, offset)
  local own = { position = vec(solid.centre.x, solid.centre.y) + offset, tags = common.fields.tags }
  own.angle = solid.kind == C.TILE_SOLID_SEGMENT and math.atan2(solid.size.y, solid.size.x) or nil
  local given = tables.copy(common.components)
  given.shape = tables.copy(given.shape --[[@as table]], shape)
  return { fields = own, components = given, size = 1, height = 1 }
end

---@param gathered any a `TileSolids`
---@param map retrace.Map
---@param layer retrace.MapLayer
---@param skipped table<retrace.MapObject, any>?
local function gather(gathered, map, layer, skipped)
  local layer_is_solid = solids.setting(layer.properties)
  if layer_is_solid ~= false then
    C.tilemap_solids_add_tiles(gathered, layer.data, layer_is_solid == true)
  end
  if not skipped then
    return
  end
  for _, object in ipairs(layer.objects) do
    local is_solid = solids.setting(properties.of_object(map.data, object.data))
    if (is_solid or (is_solid == nil and layer_is_solid)) and not skipped[object] then
      C.tilemap_solids_add_object(gathered, object.data)
    end
  end
end

---@param map retrace.Map
---@param layer retrace.MapLayer
---@return string
local function place_of(map, layer)
  return ("%s: layer %s"):format(map.file, wording.show(layer.name))
end

---Describes the solids that C has just found.
---@param list retrace.Description[]
---@param map retrace.Map
---@param layer retrace.MapLayer
---@param role_of fun(solid: any): retrace.SolidRole?
---@return string? problem
local function add_found(list, map, layer, role_of)
  local items, count, offset = found[0], found_count[0], geometry.offset(layer)
  if count == 0 then
    return nil
  end
  ---@type retrace.Description?, string?
  local common, problem = map.common_solids[layer.index], nil
  if not common then
    common, problem = describe_common(layer.properties)
  end
  if problem and strays.excuse(place_of(map, layer) .. ": " .. problem) then
    common = describe_common({})
  end
  if not common then
    return problem
  end
  map.common_solids[layer.index] = common
  for at = 0, count - 1 do
    local shape, refusal = shape_of(items[at])
    if shape then
      list[#list + 1] = describe(common, items[at], shape, offset)
      list[#list].solid_role = role_of(items[at])
    elseif refusal then
      log.warn(
        ("%s: a collision shape is left out: %s"):format(place_of(map, layer), refusal.message)
      )
    end
  end
  return nil
end

---@param list retrace.Description[]
---@param gathered any
---@param map retrace.Map
---@param layer retrace.MapLayer
---@return string? problem
local function add_layer(list, gathered, map, layer)
  if not C.tilemap_solids_finish(gathered, found, found_count, native.error) then
    return native.error_message()
  end
  local role = {
    is_of_objects = layer.data.kind == C.TILED_OBJECT_LAYER,
    layer = layer.index,
    can_be_cut = C.tilemap_solids_follow_grid(gathered),
  }
  map.common_solids[layer.index] = nil -- the behaviours that it names may have changed
  return add_found(list, map, layer, function()
    return role
  end)
end

---@param map retrace.Map
---@param spawned table<retrace.MapObject, any>? objects to leave out; nil leaves them all out
---@return retrace.Description[]?
---@return string? problem
function solids.plan(map, spawned)
  local list, gathered = {}, ffi.gc(C.tilemap_solids_create(map.data), C.tilemap_solids_destroy)
  for _, layer in ipairs(map.layers) do
    gather(gathered, map, layer, spawned)
    local problem = add_layer(list, gathered, map, layer)
    if problem then
      return nil, place_of(map, layer) .. ": " .. problem
    end
  end
  C.tilemap_solids_destroy(ffi.gc(gathered, nil))
  return list
end

---@param chunk retrace.MapChunk
---@return string
function solids.chunk_key(chunk)
  return chunk.left .. "," .. chunk.top
end

---@param solid any a `TileSolid`
---@return string
local function identity_of(solid)
  local place = ("%d %a %a"):format(tonumber(solid.kind), solid.centre.x, solid.centre.y)
  if solid.kind == C.TILE_SOLID_QUADS then
    return place
  end
  return ("%s %a %a %s"):format(
    place,
    solid.size.x,
    solid.size.y,
    table.concat(quads_of(solid), " ")
  )
end

---The bodies of one chunk, as its cells are now.
---@param map retrace.Map a shown map's own version
---@param chunk retrace.MapChunk
---@return retrace.Description[]?
---@return string? problem
function solids.plan_chunk(map, chunk)
  local list, layer, key = {}, map.layers[chunk.layer], solids.chunk_key(chunk)
  local setting = solids.setting(layer.properties)
  if setting == false then
    return list
  end
  map.gatherer = map.gatherer or ffi.gc(C.tilemap_solids_create(map.data), C.tilemap_solids_destroy)
  local ok = C.tilemap_solids_of_chunk(
    map.gatherer,
    layer.data,
    setting == true,
    chunk.left,
    chunk.top,
    found,
    found_count,
    native.error
  )
  local problem = not ok and native.error_message()
    or add_found(list, map, layer, function(solid)
      return { layer = chunk.layer, chunk = key, identity = identity_of(solid) }
    end)
  return not problem and list or nil, problem and place_of(map, layer) .. ": " .. problem
end

return solids
