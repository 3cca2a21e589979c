-- Describes the running game for a save. docs/saves.md has the format.
local Encoder = require("retrace.features.save.encoder")
local baseline = require("retrace.features.save.baseline")
local changed_fields = require("retrace.features.save.changed_fields")
local classes = require("retrace.project.classes")
local color = require("retrace.base.color")
local components = require("retrace.core.objects.components")
local document = require("retrace.scene.document")
local fields = require("retrace.core.objects.fields")
local fitting = require("retrace.features.save.fitting")
local holders = require("retrace.core.holders")
local json = require("retrace.base.json")
local keys = require("retrace.base.keys")
local new_table = require("table.new")
local nodes = require("retrace.features.save.nodes")
local origins = require("retrace.core.objects.origins")
local plain = require("retrace.core.schema.plain")
local random = require("retrace.core.sim.random")
local saved_timers = require("retrace.features.save.timers")
local schema = require("retrace.core.schema")
local set_orphans_apart = require("retrace.features.save.orphans")
local store = require("retrace.core.store")
local touches = require("retrace.features.save.touches")
local tweaked = require("retrace.features.save.tweaked")
local unrolled = require("retrace.base.unrolled")
local walks = require("retrace.core.schema.walks")

---A table or colour property that is as authored, and so has been left out.
---@alias retrace.LeftOut {holder: table, name: string, value: table, is_shared: boolean?}

---A save that is being made.
---@class retrace.Capture
---@field contents table
---@field encoder retrace.Encoder
---@field nodes retrace.NodeListing
---@field record? table of the object that is being described
---@field layer retrace.Layer its baseline
---@field saved table the JSON of the component that is being described
---@field authored table its properties in the baseline
---@field unchanged retrace.LeftOut[]
---@field problem? string
local Capture = {}
Capture.__index = Capture

local NOTHING = {}
-- Tables are made with room, since growing them is most of the cost of filling them.
local RECORD_SIZE, CORE_COMPONENT_SIZE = 8, 2

---@param value any
---@param owner string|retrace.Object for a message, like the rest
---@param path string
---@param key? string the last step of the path
---@return any json
function Capture:encode(value, owner, path, key)
  if Encoder.is_as_it_is(value) then
    return value
  end
  local result, problem = self.encoder:encode(value)
  if problem and not self.problem then
    local label = type(owner) == "string" and owner
      or owner.name
      or ("#%d"):format(owner.spawn_number)
    path = key and path .. "." .. key or path
    self.problem = ("%s.%s%s, which a save cannot hold"):format(label, path, problem)
  end
  return result
end

---An empty table would be written as an array.
---@param value table
local function keep_as_object(value)
  if keys.count(value) == 0 then
    json.object(value)
  end
end

---@param slot integer
---@return table<string, integer>?
local function tallies_of(slot)
  local tallies = origins.tallies(slot)
  if not tallies then
    return nil
  end
  local counts = {}
  for label, tally in pairs(tallies) do
    counts[label] = tally.count
  end
  return counts
end

local capture_fields = unrolled.list(function(field, _, self, object)
  local name = field.name
  self.record.fields[name] = self:encode(fields.get[name](object.slot), object, name)
end)

local note_removed = unrolled.record(function(name, _, record, present)
  if not present[name] then
    record.removed = record.removed or {}
    table.insert(record.removed, name)
  end
end)

---@param object retrace.Object
function Capture:object(object)
  local key = nodes.key_for(self.nodes, object)
  local kind = origins.kind_at(object.slot)
  local record = new_table(0, RECORD_SIZE)
  record.key, record.number = key, object.spawn_number
  table.insert(self.contents.objects, record)
  self.record = not baseline.is_derived(object) and record or nil
  if not self.record then
    return
  end
  local layer, is_authored = baseline.of(object, kind)
  self.layer = layer
  record.spawned = not is_authored or nil
  record.prefab = not is_authored and store.prefab_of(object.slot) or nil
  record.parent = object.parent and object.parent.spawn_number
  record.made = tallies_of(object.slot)
  record.cut = record.made and baseline.is_cut(object) or nil
  local changed = changed_fields(object.slot, layer.fields)
  record.fields = new_table(0, #changed)
  record.components = new_table(0, #store.components[object.slot])
  capture_fields(changed, self, object)
  if record.spawned then
    tweaked.leave_out(record, object, nil, layer, self.encoder)
  end
  keep_as_object(record.fields)
  if not store.components[object.slot][1] then
    json.object(record.components)
  end
  note_removed(layer.components, record, store.components[object.slot])
end

---@param component retrace.Component
---@param field retrace.Field
---@param value any
---@param authored table
---@return boolean
local function is_authored_property(component, field, value, authored)
  local written = schema.pick(field, authored)
  if field.is_state then
    return false
  elseif field.type == "object" and type(written) == "string" then
    -- The name may mean another object, or none, by the time that the save is loaded.
    return value ~= nil and rawequal(value, components.find_object(written, component.object))
  end
  return plain.equal(value, written) and (field.type ~= "color" or color.is(value) or value == nil)
end

local walk_of_component = walks.new(function(field, value, self, component)
  local definition, name = components.definition_of(component), field.name
  if not is_authored_property(component, field, value, self.authored) then
    if definition.core and field.type == "color" then
      value = plain.copy(value) -- instances share it, but no script can tell
    end
    local encoded = self:encode(value, component.object, definition.name, name)
    if not definition.core and fitting.is_unusual(field, value) then
      encoded = { ["$declared"] = field.type, value = encoded }
    end
    self.saved[name] = encoded
  elseif type(value) == "table" and not definition.core then
    table.insert(self.unchanged, { holder = self.saved, name = name, value = value })
  end
end)

---@param definition retrace.Definition
---@param values table
---@param component retrace.Component
function Capture:component(definition, values, component)
  if not self.record then
    return
  end
  self.saved = new_table(0, definition.core and CORE_COMPONENT_SIZE or #definition.schema.fields)
  self.authored = self.layer.components[definition.name] or NOTHING
  self.record.components[definition.name] = self.saved
  walk_of_component(definition.schema)(values, self, component)
  local is_added = not (self.record.spawned or self.layer.components[definition.name])
  if self.record.spawned or is_added then
    tweaked.leave_out(self.record, component.object, definition.name, self.layer, self.encoder)
  end
  if is_added then
    self.record.added = self.record.added or {}
    table.insert(self.record.added, definition.name)
  end
  keep_as_object(self.saved)
end

---Marks the properties that have a table in common with one another, or with a top level.
---@param value any the property's, or a part of it
---@param property retrace.LeftOut
---@param owners table<table, retrace.LeftOut>
local function mark_shared(value, property, owners)
  if not plain.is_table(value) then
    return
  elseif owners[value] then
    owners[value].is_shared, property.is_shared = true, true
    return
  end
  owners[value] = property
  if not color.is(value) then
    property.is_shared = property.is_shared or classes.first_digest(value) ~= nil
    for _, item in pairs(value) do
      mark_shared(item, property, owners)
    end
  end
end

---A property that play has not changed is kept after all if anything else refers to it, or into it.
function Capture:keep_referred()
  local owners = {}
  for _, property in ipairs(self.unchanged) do
    mark_shared(property.value, property, owners)
  end
  for _, property in ipairs(self.unchanged) do
    if property.is_shared or self.encoder:has_met(property.value) then
      property.holder[property.name] = self.encoder:encode(property.value)
    end
  end
end

---@param name string
---@param declared retrace.Shared
function Capture:shared(name, declared)
  self.contents.shared[name] = self:encode(declared.values, "shared", name)
  for key, field in pairs(declared.fields) do
    local value = declared.values[key]
    local is_cleared = rawequal(value, nil) and not rawequal(field.default, nil)
    if is_cleared or fitting.is_unusual(field, value) then
      self.contents.declared = self.contents.declared or {}
      self.contents.declared[name .. "." .. field.name] = field.type
    end
  end
end

---@param part retrace.StateTable
function Capture:part(part)
  if part.is_saved ~= false then
    self.contents.state[part.name] = self:encode(part.values, "state", part.name)
  end
end

local function ignore() end

---@param with_objects boolean
---@return retrace.StateVisitor
function Capture:visitor(with_objects)
  local visitor = { takes_parts = true, object = ignore, component = ignore, part = ignore }
  local kinds = with_objects and { "object", "component", "part", "shared" } or { "shared" }
  for _, kind in ipairs(kinds) do
    visitor[kind] = function(a, b, c)
      self[kind](self, a, b, c)
    end
  end
  return visitor
end

---@param scene retrace.Document
---@return table[]?
function Capture:overrides(scene)
  local list = {}
  for at, override in ipairs(scene.overrides or NOTHING) do
    list[at] = { override.path, self:encode(override.value, "overrides", override.path) }
  end
  return list[1] and list
end

---@param options {objects: boolean, version: number, info: any}
---@param first_random retrace.RandomStream the stream as the scene began
---@return table? contents
---@return string? problem the path of something that cannot be saved
return function(options, first_random)
  local scene = document.current --[[@as retrace.Document]]
  local contents = { scene = scene.name, version = options.version, objects = {} }
  local self =
    setmetatable({ contents = contents, encoder = Encoder.new(), unchanged = {} }, Capture)
  contents.shared, baseline.cut_maps = json.object({}), {}
  contents.info = self:encode(options.info, "options", "info")
  if options.objects then
    self.nodes = nodes.list()
    contents.state, contents.nodes = json.object({}), json.object(self.nodes.signatures)
    contents.first_random = { seed = first_random.seed, drawn = first_random.drawn }
    contents.timeless_random = { seed = random.timeless.seed, drawn = random.timeless.drawn }
    contents.spawn_count, contents.made = tonumber(store.world.spawn_count), tallies_of(0)
    contents.overrides = self:overrides(scene)
  end
  holders.each(self:visitor(options.objects))
  if options.objects then
    contents.timers = self:encode(saved_timers.capture(), "state", "timers")
    contents.touching = touches.capture()
    self:keep_referred()
    set_orphans_apart(contents.objects)
  end
  contents.tables = self.encoder:finish()
  if self.problem then
    return nil, self.problem
  end
  return contents
end
