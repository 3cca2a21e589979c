-- Keeps a map's bodies in step with the cells that play changes.
--
-- A map starts with bodies that are merged across whole layers. A chunk that comes to collide
-- differently is cut out of those, and has its own from then on. They are ordinary objects, so rewind
-- brings them back by itself. The lists here only say where to find them, and can be dropped at will.
local builder = require("retrace.scene.builder")
local chunks = require("retrace.features.tilemap.chunks")
local core_component = require("retrace.core.objects.core_component")
local cut = require("retrace.features.tilemap.cutting")
local faults = require("retrace.base.faults")
local lifecycle = require("retrace.core.objects.lifecycle")
local population = require("retrace.features.tilemap.population")
local solids = require("retrace.features.tilemap.solids")
local store = require("retrace.core.store")

---@class retrace.MapBody
---@field object retrace.Object
---@field slot integer
---@field x number where it was made, in the map's space
---@field y number
---@field half_width number of a merged one, which only ever shrinks
---@field half_height number
---@field role retrace.SolidRole

---@class retrace.LayerBodies
---@field merged retrace.MapBody[]
---@field by_chunk table<string, retrace.MapBody[]>
---@field is_cut table<string, true> chunks that `merged` is known to be clear of

local chunk_bodies = {}

local SIDE = chunks.SIDE

---@param object retrace.Object
---@return retrace.MapBody?
local function body_of(object)
  local entry = store.entries[object.slot]
  local role = entry and entry.base.solid_role
  if not (entry and role) then
    return nil
  end
  local at, half = entry.base.fields.position, store.world.shapes[object.slot].half_size
  return {
    object = object,
    slot = object.slot,
    role = role,
    x = at.x,
    y = at.y,
    half_width = half.x,
    half_height = half.y,
  }
end

---@param shown retrace.ShownMap
---@param layer integer
---@return retrace.LayerBodies
local function bodies_of(shown, layer)
  shown.bodies = shown.bodies or {}
  if shown.bodies[layer] then
    return shown.bodies[layer]
  end
  local found = { merged = {}, by_chunk = {}, is_cut = {} }
  for _, child in ipairs(shown.owner.children) do
    local body = body_of(child)
    if body and body.role.layer == layer then
      local chunk = body.role.chunk
      if chunk then
        found.by_chunk[chunk] = found.by_chunk[chunk] or {}
      end
      table.insert(chunk and found.by_chunk[chunk] or found.merged, body)
    end
  end
  shown.bodies[layer] = found
  return found
end

---@param a number[]
---@param b number[]
---@return boolean
local function is_same_list(a, b)
  if #a ~= #b then
    return false
  end
  for at = 1, #a do
    if a[at] ~= b[at] then
      return false
    end
  end
  return true
end

---Takes from the list the living body that can become what is described, and makes it so.
---@param old retrace.MapBody[]
---@param described retrace.Description
---@return retrace.MapBody?
local function reuse(old, described)
  for at, body in ipairs(old) do
    local shape = store.is_alive(body.object) and store.components[body.slot].shape
    if shape and body.role.identity == described.solid_role.identity then
      local quads = described.components.shape.quads
      if quads and not is_same_list(quads, core_component.values(shape).quads or {}) then
        core_component.write(shape, "quads", quads)
      end
      return table.remove(old, at)
    end
  end
  return nil
end

---@param shown retrace.ShownMap
---@param bodies retrace.LayerBodies
---@param chunk retrace.MapChunk
---@param batch retrace.Batch
local function renew(shown, bodies, chunk, batch)
  local key = solids.chunk_key(chunk)
  local list, problem = solids.plan_chunk(shown.map, chunk)
  if list and store.world.held_count + #list > store.world.limit then
    list, problem = nil, shown.map.file .. ": " .. lifecycle.pool_is_full(#list)
  end
  if not list then
    return faults.report({ message = assert(problem) })
  end
  local old, new = bodies.by_chunk[key] or {}, {}
  for at, described in ipairs(list) do
    new[at] = reuse(old, described)
      or body_of(population.create_part(described, shown.owner, batch))
  end
  for _, body in ipairs(old) do
    lifecycle.destroy(body.object)
  end
  bodies.by_chunk[key] = new
end

---For a layer whose merged bodies cannot be cut: gives all its chunks but one bodies of its own.
---@param shown retrace.ShownMap
---@param bodies retrace.LayerBodies
---@param skipped retrace.MapChunk
---@param batch retrace.Batch
local function split_layer(shown, bodies, skipped, batch)
  for _, body in ipairs(bodies.merged) do
    lifecycle.destroy(body.object)
  end
  bodies.merged = {}
  local layer = skipped.layer
  local data, is_done = shown.source.layers[layer].data, { [solids.chunk_key(skipped)] = true }
  for index = 0, data.run_count - 1 do
    local run = data.runs[index]
    for left = run.x - run.x % SIDE, run.x + run.length - 1, SIDE do
      local chunk = { layer = layer, left = left, top = run.y - run.y % SIDE }
      if not is_done[solids.chunk_key(chunk)] then
        is_done[solids.chunk_key(chunk)] = true
        renew(shown, bodies, chunk, batch)
      end
    end
  end
end

---@param map retrace.Map
---@param chunk retrace.MapChunk
---@return retrace.Area
local function area_of(map, chunk)
  local width, height = map.data.tile_width, map.data.tile_height
  local offset = map.layers[chunk.layer].data.offset
  local left, top = offset.x + chunk.left * width, offset.y + chunk.top * height
  return { left = left, top = top, right = left + SIDE * width, bottom = top + SIDE * height }
end

---Makes the bodies of these chunks match their cells.
---@param shown retrace.ShownMap
---@param list retrace.MapChunk[]
function chunk_bodies.refresh(shown, list)
  for _, chunk in ipairs(shown.values.solid and list or {}) do
    local bodies, key, batch = bodies_of(shown, chunk.layer), solids.chunk_key(chunk), {}
    if bodies.merged[1] and not bodies.merged[1].role.can_be_cut then
      split_layer(shown, bodies, chunk, batch)
    elseif not bodies.is_cut[key] then
      cut(bodies.merged, area_of(shown.map, chunk))
      bodies.is_cut[key] = true
    end
    renew(shown, bodies, chunk, batch)
    builder.attach(batch)
    builder.start(batch)
  end
end

return chunk_bodies
