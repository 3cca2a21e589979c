-- Makes a scene that has just started into the world that a save describes.
--
-- Starting has made the scene's objects, and whatever their `start` spawns. Each is claimed by the
-- record with its key. What play had spawned is made and started too. Then every value is written,
-- and what the save does not have is taken away.
local Decoder = require("retrace.features.save.decoder")
local baseline = require("retrace.features.save.baseline")
local builder = require("retrace.scene.builder")
local callbacks = require("retrace.core.objects.callbacks")
local changed_fields = require("retrace.features.save.changed_fields")
local components = require("retrace.core.objects.components")
local description = require("retrace.scene.description")
local document = require("retrace.scene.document")
local fields = require("retrace.core.objects.fields")
local fitting = require("retrace.features.save.fitting")
local json = require("retrace.base.json")
local lifecycle = require("retrace.core.objects.lifecycle")
local log = require("retrace.base.log")
local native = require("retrace.base.native")
local origins = require("retrace.core.objects.origins")
local prefabs = require("retrace.scene.prefabs")
local registry = require("retrace.core.objects.registry")
local saved_timers = require("retrace.features.save.timers")
local schema = require("retrace.core.schema")
local sources = require("retrace.project.sources")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")
local tweaked = require("retrace.features.save.tweaked")
local types = require("retrace.core.schema.types")

---How records find their objects, which differs between the formats.
---@class retrace.Finder
---@field find fun(self: any, record: table): retrace.Object? one that is there already
---@field made fun(self: any, object: retrace.Object) is told of one that had to be made
---@field unwanted fun(self: any, claimed: table<retrace.Object, table>): retrace.Object[]
---@field is_exact boolean whether a property that a record lacks had its authored value

---@class retrace.Restoring
---@field contents table
---@field finder retrace.Finder
---@field objects table<any, retrace.Object> by the number that the save refers to each by
---@field claimed table<retrace.Object, table> the record of each
---@field stand_in? retrace.Object
---@field early retrace.Decoder for the properties that `start` sees, while objects are still to come
local Restoring = {}
Restoring.__index = Restoring

local NOTHING = {}

---Does something that an out-of-date save may make impossible.
---@param record table
---@param work function
---@param ... any
---@return any
local function attempt(record, work, ...)
  local ok, result = pcall(work, ...)
  if not ok then
    log.warn(("part of %s in the save was left out: %s"):format(record.key, result))
    return nil
  end
  return result
end

---A missile's `start` may read the target that it had when it was fired. Until the saved values are
---written, a bare object stands in for one that has been destroyed since.
---@param checked table
function Restoring:stand_in_for_the_dead(checked)
  for key, value in pairs(checked) do
    if store.is_object(value) and not store.is_alive(value) then
      self.stand_in = self.stand_in or lifecycle.create("+stand-in", 1)
      checked[key] = self.stand_in
    end
  end
end

---@param name string
---@param saved table
---@return table checked
function Restoring:properties(name, saved)
  local definition, problem = registry.get(name)
  if not definition then
    error(problem, 0)
  end
  local checked = fitting.properties(definition, saved, self.early)
  self:stand_in_for_the_dead(checked)
  local conflict = description.component_problem(name, checked)
  if conflict then
    error(sources.explain(conflict), 0)
  end
  return checked
end

---What a record says, as the description that would have spawned its object.
---@param record table
---@return retrace.Description
function Restoring:describe(record)
  local described = { fields = {}, components = {}, size = 1, height = 1 }
  for name, encoded in pairs(record.fields) do
    local field = fields.schema.by_name[name]
    described.fields[name] = field and types.check(field, self.early:decode(encoded))
  end
  for name, saved in pairs(record.components) do
    described.components[name] = attempt(record, self.properties, self, name, saved)
  end
  if type(record.prefab) == "string" and attempt(record, assert, prefabs.get(record.prefab)) then
    described.prefab, described.uses_prefabs = record.prefab, true
  end
  return described
end

---Makes and starts what play had spawned.
---@param record table
---@return retrace.Object
function Restoring:spawn(record)
  local resolved = assert(prefabs.resolve(self:describe(record)))
  if store.world.held_count + resolved.size > store.world.limit then
    error(lifecycle.pool_is_full(resolved.size), 0)
  end
  local stem, count = origins.split(record.key)
  if not stem then
    stem, count = origins.next_spawn(resolved.prefab)
  end
  local holder, batch = self.objects[record.parent], {}
  local parent = holder and store.is_alive(holder) and holder or nil
  if resolved.prefab then
    builder.create_entry(document.new_entry(resolved), parent, batch, stem, count)
  else
    builder.create_described(resolved, parent, batch, stem, count)
  end
  self.objects[record.number] = batch[1]
  builder.attach(batch)
  builder.start(batch)
  self.finder:made(batch[1])
  return batch[1]
end

---Gives an object the components that it had, but for those that its files have lost since. Those
---that are added start now.
---@param object retrace.Object
---@param record table
function Restoring:equip(object, record)
  for name, saved in pairs(record.components) do
    local checked = not store.components[object.slot][name]
      and (record.spawned or not self.finder.is_exact or tables.index_of(
        record.added or NOTHING,
        name
      ))
      and attempt(record, self.properties, self, name, saved)
    if checked and store.is_alive(object) then
      components.start(components.attach(object, registry.definitions[name], checked))
    end
  end
  -- A map that play has changed makes its objects and bodies now, in time for their records.
  local map = store.components[object.slot].tilemap
  local saved = record.components.tilemap
  if map and saved then
    fitting.component(map, tables.copy(saved, { spawned = json.null }), self.early)
  end
end

---@param record table
function Restoring:claim(record)
  local object = self.finder:find(record)
  if object then
    self.objects[record.number] = object
    if record.components then
      self:equip(object, record)
    end
  elseif record.spawned then
    object = attempt(record, self.spawn, self, record)
  end
  if object then
    self.claimed[object] = record
  end
end

---Takes off, with no `on_destroy`, the components that the object did not have.
---@param object retrace.Object
---@param record table
---@param layer retrace.Layer
function Restoring:strip(object, record, layer)
  local removed = {}
  for _, name in ipairs(record.removed or NOTHING) do
    removed[name] = true
  end
  for _, component in ipairs(store.components[object.slot]) do
    local name = components.definition_of(component).name
    local is_from_start = not layer.components[name] and (self.finder.is_exact or record.spawned)
    if not record.components[name] and (removed[name] or is_from_start) then
      components.extract(component)
      components.retire(component)
    end
  end
end

---@param object retrace.Object
---@param record table
---@param authored? table the checked fields that those which the record lacks go back to
---@param decoder retrace.Decoder
function Restoring:write_fields(object, record, authored, decoder)
  local parent = self.objects[record.parent]
  if parent ~= object.parent and (parent or not record.parent) then
    attempt(record, fields.set.parent, object.slot, parent)
  end
  for _, field in ipairs(authored and changed_fields(object.slot, authored) or NOTHING) do
    if record.fields[field.name] == nil then
      fields.set[field.name](object.slot, schema.pick(field, authored --[[@as table]]))
    end
  end
  for name, encoded in pairs(record.fields) do
    if fields.schema.by_name[name] then
      attempt(record, fields.set[name], object.slot, decoder:decode(encoded))
    end
  end
end

---@param object retrace.Object
---@param record table
---@param decoder retrace.Decoder
---@param saved_fields table<retrace.Component, table> gains what each `on_load` is to be given
function Restoring:write(object, record, decoder, saved_fields)
  local layer = baseline.of(object, record.spawned and "spawn" or origins.kind_at(object.slot))
  local is_exact = self.finder.is_exact
  self:strip(object, record, layer)
  local place, angle = object.position, object.angle
  self:write_fields(object, record, is_exact and layer.fields or nil, decoder)
  if record.spawned then
    tweaked.restore_fields(record, object)
  end
  local velocity, spin, has_moved =
    object.velocity, object.spin, object.position ~= place or object.angle ~= angle
  if has_moved then
    native.C.world_note_teleport(store.world, object.slot)
  end
  for _, component in ipairs(store.components[object.slot]) do
    local name = components.definition_of(component).name
    local authored = is_exact and (layer.components[name] or NOTHING) or nil
    local saved = record.components[name]
    if saved and authored and record.spawned then
      saved, authored = tweaked.merge(record, component, authored, decoder)
    end
    if saved then
      saved_fields[component] = fitting.component(component, saved, decoder, authored)
    end
    if has_moved and components.definition_of(component).core then
      components.enter(component) -- or a joint would take the move for one by hand, and be tied anew
    end
  end
  object.velocity, object.spin = velocity, spin -- a body that changes its type may stop
end

---@param self retrace.Restoring
---@param visit fun(object: retrace.Object, record: table)
local function each_claimed(self, visit)
  for _, record in ipairs(self.contents.objects) do
    local object = self.objects[record.number]
    if object and store.is_alive(object) and record.components then
      visit(object, record)
    end
  end
end

---@param contents table
---@param finder retrace.Finder
---@return table<retrace.Component, table> saved_fields
local function restore_world(contents, finder)
  local self = { contents = contents, finder = finder, objects = {}, claimed = {} }
  self.early = Decoder.for_loading(contents.tables, self.objects)
  setmetatable(self, Restoring)
  for _, record in ipairs(contents.objects) do
    self:claim(record)
  end

  -- Now every object and component exists, so values can refer to any of them.
  local decoder, saved_fields = Decoder.for_loading(contents.tables, self.objects), {}
  each_claimed(self, function(object, record)
    self:write(object, record, decoder, saved_fields)
  end)
  for _, object in ipairs(tables.append({ self.stand_in }, finder:unwanted(self.claimed))) do
    if store.is_alive(object) then
      lifecycle.unspawn(object)
    end
  end
  fitting.shared(contents.shared, decoder, true)
  fitting.state(contents.state or NOTHING, decoder)
  if contents.timers then
    saved_timers.restore(decoder:decode(contents.timers), saved_fields)
  end
  decoder:finish()
  return saved_fields
end

---@param version number
---@param saved_fields table<retrace.Component, table>
local function announce(version, saved_fields)
  for _, object in ipairs(store.all()) do
    for _, instance in ipairs(callbacks.listeners(object, "on_load")) do
      local saved = saved_fields[instance] or {}
      for name in pairs(components.definition_of(instance).schema.properties) do
        if saved[name] == nil and saved_fields[instance] then
          saved[name] = rawget(instance, name) -- play had not changed it
        end
      end
      if components.is_attached(instance) then
        callbacks.call(instance, "on_load", version, saved)
      end
    end
  end
end

return { world = restore_world, announce = announce }
