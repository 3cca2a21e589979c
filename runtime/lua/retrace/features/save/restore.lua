-- Makes a scene that has just started into the world that a save describes.
--
-- Starting has made the scene's objects, and whatever their `start` spawns. Each is claimed by the
-- record with its key. What play had spawned is made and started too. Then every value is written,
-- and what the save does not have is taken away.
local Decoder = require("retrace.features.save.decoder")
local apart = require("retrace.base.apart")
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
local random = require("retrace.core.sim.random")
local registry = require("retrace.core.objects.registry")
local saved_timers = require("retrace.features.save.timers")
local schema = require("retrace.core.schema")
local sources = require("retrace.project.sources")
local spawned = require("retrace.scene.spawned")
local store = require("retrace.core.store")
local tables = require("retrace.base.tables")
local touches = require("retrace.features.save.touches")
local tweaked = require("retrace.features.save.tweaked")
local types = require("retrace.core.schema.types")
local unrolled = require("retrace.base.unrolled")

---How records find their objects, which differs between the formats.
---@class retrace.Finder
---@field find fun(self: any, record: table): retrace.Object? one that is there already
---@field made fun(self: any, object: retrace.Object, record: table) is told of one that had to be made
---@field unwanted fun(self: any, claimed: table<retrace.Object, table>): retrace.Object[]
---@field is_exact boolean whether a property that a record lacks had its authored value

---@class retrace.Restoring
---@field contents table
---@field finder retrace.Finder
---@field objects table<any, retrace.Object> by the number that the save refers to each by
---@field claimed table<retrace.Object, table> the record of each
---@field stand_in? retrace.Object
---@field early retrace.Decoder for the properties that `start` sees, while objects are still to come
---@field decoder retrace.Decoder for all values, once every object and component exists
---@field saved_fields table<retrace.Component, table> of each saved behaviour, what `on_load` is to get
---@field links retrace.NamedLink[]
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
  self.finder:made(batch[1], record)
  return batch[1]
end

local add_missing = unrolled.record(function(name, saved, self, object, record)
  if store.components[object.slot][name] then
    return
  end
  local is_wanted = record.spawned
    or not self.finder.is_exact
    or tables.index_of(record.added or NOTHING, name)
  local checked = is_wanted and attempt(record, self.properties, self, name, saved)
  if checked and store.is_alive(object) then
    components.start(spawned.add_component(object, name, checked))
  end
end)

---Gives an object the components that it had, but for those that its files have lost since. Those
---that are added start now.
---@param object retrace.Object
---@param record table
function Restoring:equip(object, record)
  add_missing(record.components, self, object, record)
  -- A map that play has changed makes its objects and bodies now, in time for their records.
  local map = store.components[object.slot].tilemap
  local saved = record.components.tilemap
  if map and saved then
    baseline.cut_maps[object] = record.cut == true
    fitting.component(map, tables.copy(saved, { spawned = json.null }), self.early)
    lifecycle.finish_destruction() -- of another map's, whose `on_destroy` must not undo saved values
  end
end

---@param record table
---@param self retrace.Restoring
local function claim(record, self)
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
local strip = unrolled.list(function(component, _, self, record, layer)
  local name = components.definition_of(component).name
  if record.components[name] then
    return
  end
  local is_from_start = not layer.components[name] and (self.finder.is_exact or record.spawned)
  if is_from_start or tables.index_of(record.removed or NOTHING, name) then
    components.extract(component)
    components.retire(component)
  end
end)

local reset_unsaved = unrolled.list(function(field, _, slot, record, authored)
  if record.fields[field.name] == nil then
    fields.set[field.name](slot, schema.pick(field, authored))
  end
end)

local write_saved = unrolled.record(function(name, encoded, slot, record, decoder)
  if fields.schema.by_name[name] then
    attempt(record, fields.set[name], slot, decoder:decode(encoded))
  end
end)

---@param object retrace.Object
---@param record table
---@param layer retrace.Layer
---@return boolean has_moved
function Restoring:write_fields(object, record, layer)
  local slot, parent = object.slot, self.objects[record.parent]
  local place, angle = fields.get.position(slot), fields.get.angle(slot)
  if not rawequal(parent, fields.get.parent(slot)) and (parent or not record.parent) then
    attempt(record, fields.set.parent, slot, parent)
  end
  if self.finder.is_exact then
    reset_unsaved(apart(changed_fields, slot, layer.fields), slot, record, layer.fields)
  end
  write_saved(record.fields, slot, record, self.decoder)
  if record.spawned then
    tweaked.restore_fields(record, object)
  end
  return fields.get.position(slot) ~= place or fields.get.angle(slot) ~= angle
end

---@param component retrace.Behaviour
---@param saved table
---@return table # every saved value, whether or not it has a place
function Restoring:fields_for_on_load(component, saved)
  if not callbacks.method(component, "on_load") then
    return NOTHING
  end
  local decoded = {}
  for name, encoded in pairs(saved) do
    decoded[name] = self.decoder:decode(encoded)
  end
  return decoded
end

local write_components = unrolled.list(function(component, _, self, record, layer)
  local definition = components.definition_of(component)
  local authored = self.finder.is_exact and (layer.components[definition.name] or NOTHING) or nil
  local saved = record.components[definition.name]
  if not saved then
    return
  elseif authored and (record.spawned or not layer.components[definition.name]) then
    saved, authored = tweaked.merge(record, component, authored, self.decoder)
  end
  fitting.component(component, saved, self.decoder, authored, self.links)
  if not definition.core then
    self.saved_fields[component] = self:fields_for_on_load(component, saved)
  end
end)

---Otherwise a joint would take the move for one by hand, and be tied anew. What is shareable has
---nothing to do with where its object is.
local enter_again = unrolled.list(function(component)
  local core = components.definition_of(component).core
  if core and not core.is_shareable then
    components.enter(component)
  end
end)

---@param object retrace.Object
---@param record table
function Restoring:write(object, record)
  local slot = object.slot
  local layer = baseline.of(object, record.spawned and "spawn" or origins.kind_at(slot))
  strip(store.components[slot], self, record, layer)
  local has_moved = self:write_fields(object, record, layer)
  local velocity, spin = fields.get.velocity(slot), fields.get.spin(slot)
  if has_moved then
    native.C.world_note_teleport(store.world, slot)
  end
  write_components(store.components[slot], self, record, layer)
  if has_moved then
    enter_again(store.components[slot])
  end
  -- A body that changes its type may stop.
  fields.set.velocity(slot, velocity)
  fields.set.spin(slot, spin)
end

---Takes an object out of a parent that it did not have. Once all are out, no order of putting them
---in their saved parents can make a cycle, or a tree that is too deep.
---@param record table
---@param self retrace.Restoring
local function leave_parent(record, self)
  local object, parent = self.objects[record.number], self.objects[record.parent]
  if object and record.components and store.is_alive(object) and (parent or not record.parent) then
    local now = fields.get.parent(object.slot)
    if now and not rawequal(now, parent) then
      fields.set.parent(object.slot, nil)
    end
  end
end

---@param record table
---@param self retrace.Restoring
local function write_claimed(record, self)
  local object = self.objects[record.number]
  if object and store.is_alive(object) and record.components then
    self:write(object, record)
  end
end

---@param contents table
---@param finder retrace.Finder
---@return table<retrace.Component, table> saved_fields
local function restore_world(contents, finder)
  local self =
    { contents = contents, finder = finder, objects = {}, claimed = {}, saved_fields = {} }
  self.links, baseline.cut_maps = {}, {}
  self.early = Decoder.for_loading(contents, self.objects)
  self.decoder = Decoder.for_loading(contents, self.objects)
  setmetatable(self, Restoring)
  tables.each(contents.objects, claim, self)

  -- Now every object and component exists, so values can refer to any of them.
  local decoder, saved_fields = self.decoder, self.saved_fields
  decoder.is_complete = true
  tables.each(contents.objects, leave_parent, self)
  tables.each(contents.objects, write_claimed, self)
  for _, object in ipairs(tables.append({ self.stand_in }, finder:unwanted(self.claimed))) do
    if store.is_alive(object) then
      lifecycle.unspawn(object)
    end
  end
  tables.each(self.links, fitting.link)
  fitting.shared(contents, decoder, true)
  fitting.state(contents.state or NOTHING, decoder)
  fitting.stream(random.timeless, contents.timeless_random)
  if contents.timers then
    saved_timers.restore(decoder:decode(contents.timers), saved_fields)
  end
  decoder:finish()
  touches.restore(contents.touching, self.objects)
  return saved_fields
end

---@param instance retrace.Behaviour
---@param version number
---@param decoded table? nil for a behaviour that the save does not have
local function call_on_load(instance, version, decoded)
  local saved = tables.copy(decoded or NOTHING)
  for name in pairs(decoded and components.definition_of(instance).schema.properties or NOTHING) do
    if saved[name] == nil then
      saved[name] = rawget(instance, name) -- play had not changed it
    end
  end
  callbacks.call(instance, "on_load", version, saved)
end

local announce_to = unrolled.list(function(instance, _, version, saved_fields)
  local listens = callbacks.method(instance, "on_load") and instance.enabled
  if listens and components.is_attached(instance) then
    call_on_load(instance, version, saved_fields[instance])
  end
end)

---@param version number
---@param saved_fields table<retrace.Component, table>
local function announce(version, saved_fields)
  tables.each(store.all(), function(object)
    if store.is_alive(object) then
      announce_to(store.components[object.slot], version, saved_fields)
    end
  end)
end

return { world = restore_world, announce = announce }
