-- Puts an entry at a place in the scene's tree, or takes it out, in the world and the document together.
local authoring = require("retrace.scene.authoring")
local builder = require("retrace.scene.builder")
local document = require("retrace.scene.document")
local hooks = require("retrace.base.hooks")
local lifecycle = require("retrace.core.objects.lifecycle")
local outline = require("retrace.scene.outline")
local references = require("retrace.tools.editing.references")
local undo = require("retrace.tools.editing.undo")
local unsaved = require("retrace.scene.unsaved")

local placing = {}

local living = document.living

---Makes and starts the objects of an entry.
---@param scene retrace.Document
---@param entry retrace.Entry
function placing.build(scene, entry)
  local batch = {}
  builder.create_entry(entry, living(entry.parent), batch)
  builder.attach(batch)
  references.relink(scene, entry)
  builder.start(batch)
end

---@param object retrace.Object
---@param parent retrace.Object?
local function change_parent(object, parent)
  local position, angle, scale = object.position, object.angle, object.scale
  object.parent = parent
  object.position, object.angle, object.scale = position, angle, scale
end

---@param scene retrace.Document
---@param entry retrace.Entry
---@param was_deleted boolean?
local function follow(scene, entry, was_deleted)
  local object, parent = living(entry), living(entry.parent)
  if entry.deleted or (entry.parent and not parent) then
    if object then
      lifecycle.destroy(object)
      references.relink(scene, entry)
    end
  elseif object and object.parent ~= parent then
    change_parent(object, parent)
  elseif not object and was_deleted and scene == document.current then
    placing.build(scene, entry)
  end
  lifecycle.finish_destruction()
end

---@param scene retrace.Document
---@param entry retrace.Entry
---@param place retrace.Place?
---@return string? problem
local function put(scene, entry, place)
  local parent, was_deleted = place and place.parent, outline.is_gone(entry)
  if not (outline.relist(scene, entry) or entry.added) then
    return "the object is no longer in the file"
  elseif not outline.relist(scene, parent) then
    return "its parent is no longer in the file"
  elseif place then
    outline.put(scene, entry, place)
  else
    entry.deleted = true
  end
  unsaved.touch(scene, entry)
  authoring.permanently(function()
    follow(scene, entry, was_deleted)
  end)
  hooks.emit("edited")
  return nil
end

---Moves an entry as a step that can be undone. A new one comes as `added` and `deleted`.
---@param scene retrace.Document
---@param label string
---@param entry retrace.Entry
---@param place retrace.Place? nil deletes it
function placing.move(scene, label, entry, place)
  local from = outline.place_of(scene, entry)
  put(scene, entry, place)
  undo.record(scene, label, {
    undo = function(running)
      return put(running, entry, from)
    end,
    redo = function(running)
      return put(running, entry, place)
    end,
  })
end

return placing
