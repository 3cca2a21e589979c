-- The `tilemap` component: a Tiled map, drawn, made solid and populated.
local assets = require("retrace.project.assets")
local builder = require("retrace.scene.builder")
local changes = require("retrace.features.tilemap.changes")
local clock = require("retrace.core.sim.clock")
local core_component = require("retrace.core.objects.core_component")
local editing = require("retrace.features.tilemap.editing")
local faults = require("retrace.base.faults")
local layouts = require("retrace.features.tilemap.layouts")
local maps = require("retrace.features.tilemap.maps")
local painters = require("retrace.features.display.painters")
local painting = require("retrace.features.tilemap.painting")
local queries = require("retrace.features.tilemap.queries")
local shown = require("retrace.features.tilemap.shown")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")

-- What each component's objects were last made from. Loading a save writes values that are the same.
---@type table<table, string>
local recipes = setmetatable({}, { __mode = "k" })

-- The map that each component's changed tiles belong to.
---@type table<table, string>
local files = setmetatable({}, { __mode = "k" })

---@param object retrace.Object
---@param renderer any
local function paint(object, renderer)
  local each = shown.by_slot[object.slot]
  painting.layers(renderer, each, 1, each.values.own_layers)
end

---@param slot integer
local function detach(slot)
  shown.by_slot[slot] = nil
  painters.set(store.objects[slot] --[[@as retrace.Object]], nil)
end

---@param slot integer
---@param values table
---@param changed string?
local function apply(slot, values, changed)
  local owner = store.objects[slot] --[[@as retrace.Object]]
  local before = shown.by_slot[slot]
  if changed == "tile_changes" then
    return before and shown.follow_changes(before, clock.is_rewinding and not before.is_being_set)
  end
  local file, is_played =
    maps.file_of(values), changed and values.spawned and not clock.is_rewinding
  if is_played and file ~= files[values] and values.tile_changes then
    shown.by_slot[slot] = nil -- the old map's bodies are about to go, and need not follow
    core_component.write(store.components[slot].tilemap, "tile_changes", nil)
  end
  files[values] = file
  local map = values.enabled and maps.get(values)
  local is_same = before and before.source == map and before.values == values
  shown.by_slot[slot] = is_same and before
    or map and { owner = owner, values = values, source = map, map = map, warned = {} }
    or nil
  painters.set(owner, map and paint or nil, map and painting.foot_of_layers(map) or 0)
  for _, picture in ipairs(map and not changed and map.pictures or {}) do
    assets.use(picture)
  end
  if map and not (is_same and changed) then
    shown.follow_changes(shown.by_slot[slot], true)
  end
  local recipe = map and ("%s %s %s"):format(file, values.objects, values.solid) or ""
  local is_new = recipe ~= recipes[values]
  recipes[values] = recipe
  if is_new and is_played then
    builder.start(shown.populate(slot, before and map and before.map.file == map.file or false))
  end
end

---@param values table
---@return string?
local function validate(values)
  local file = maps.file_of(values)
  -- A bad save is on screen already, and the last good version runs on.
  if file and not faults.notices[file] then
    return select(2, maps.load(file))
  end
  return nil
end

---@param spawned table
---@return table?
---@return string? problem
local function check_spawned(spawned)
  for key, object in next, spawned do
    if type(key) ~= "string" or not store.is_object(object) then
      return nil, "only the map itself changes it"
    end
  end
  return spawned
end

---The map may have been edited since a save: it has the objects and layers that its file has now.
---@param key string
---@param now any
---@param saved any
---@return any
local function merge_saved(key, now, saved)
  if key == "own_layers" then
    return now
  elseif key ~= "spawned" or not now then
    return saved
  end
  local merged = {}
  for id, object in next, now do
    merged[id] = saved and saved[id] or object
  end
  return merged
end

return core_component.define({
  name = "tilemap",
  doc = "A Tiled map, with its origin at the object",
  exclusive = { "map", "layout" },
  properties = {
    map = { type = "asset", doc = "A map saved by Tiled, as TMX or JSON" },
    layout = {
      type = "table",
      optional = true,
      check = layouts.check,
      doc = "Or the size, tilesets and layers of an empty map that has no file",
    },
    objects = { default = true, doc = "Whether object layers are drawn and spawned" },
    solid = { default = true, doc = "Whether solid tiles become bodies and obstacles" },
    parallax = {
      default = "camera",
      options = { "camera", "origin", "off" },
      doc = "Where layers line up: with the camera at rest, or centred on the parallax origin",
    },
  },
  state = {
    spawned = {
      type = "table",
      optional = true,
      check = check_spawned,
      doc = "What it has spawned, by id",
    },
    tile_changes = {
      type = "table",
      optional = true,
      check = changes.check,
      doc = "The cells that play has set; nil undoes them all",
    },
    own_layers = {
      type = "integer",
      min = 0,
      doc = "How many layers it draws; children draw the rest",
    },
  },
  methods = tables.copy(queries, editing),
  validate = validate,
  merge_saved = merge_saved,
  apply = apply,
  start = function(slot, values)
    if not values.spawned then
      builder.start(shown.populate(slot, false))
    end
  end,
  detach = detach,
})
