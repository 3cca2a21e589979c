-- What the game's files say of an object. A save keeps only the fields and properties that differ from
-- it, so that the author's later edits reach old saves.
local components = require("retrace.core.objects.components")
local description = require("retrace.scene.description")
local origins = require("retrace.core.objects.origins")
local prefabs = require("retrace.scene.prefabs")
local store = require("retrace.core.store")

local baseline = {}

---@type retrace.Layer
local NOTHING = { fields = {}, components = {} }

---Whether the entry, or one that it is under, has been taken out of the scene. Its object outlives
---that if play has given it another parent.
---@param entry retrace.Entry?
---@return boolean
local function is_erased(entry)
  return entry ~= nil and (entry.is_dropped or entry.deleted or is_erased(entry.parent))
end

---Whether starting the scene, a map or a spawned prefab makes this entry's object again, as it was.
---@param entry retrace.Entry
---@return boolean
local function is_made_again(entry)
  if entry.is_in_scene then
    return not (entry.parent and is_erased(entry.parent))
  end
  local root = entry.parent
  while root and root.parent and root.object and store.is_alive(root.object) do
    root = root.parent
  end
  if not root then
    return false
  end
  local written = root.base.written
  return root.object ~= nil and store.is_alive(root.object) and not (written and written.children)
end

---@param object retrace.Object
---@param kind retrace.OriginKind
---@return retrace.Layer
---@return boolean is_authored whether loading makes it without the save's help
function baseline.of(object, kind)
  local entry = store.entries[object.slot]
  if entry and (kind == "map" or kind == "part" or (kind == "node" and is_made_again(entry))) then
    local layer = entry.base --[[@as retrace.Layer]]
    if entry.overrides then
      layer = description.merge(layer, entry.overrides)
    end
    if entry.tweaks then
      layer = description.merge(layer, entry.tweaks)
    end
    return layer, true
  end
  local prefab = store.prefab_of(object.slot)
  return prefab and prefabs.get(prefab) or NOTHING, false
end

---By a map's object, whether it has had changes that were undone. Its bodies stay cut into chunks.
---@type table<retrace.Object, boolean>
baseline.cut_maps = {}

---@param owner retrace.Object
---@return boolean
local function has_chunk(owner)
  for _, child in ipairs(owner.children) do
    local entry = origins.is_part(child.slot) and store.entries[child.slot]
    if entry and entry.base.solid_role.chunk then
      return true
    end
  end
  return false
end

---Whether the object has a map whose bodies are not the ones that its file gives.
---@param owner retrace.Object
---@return boolean
function baseline.is_cut(owner)
  local map = store.components[owner.slot].tilemap
  if not map or components.values(map).tile_changes ~= nil then
    return map ~= nil
  elseif baseline.cut_maps[owner] == nil then
    baseline.cut_maps[owner] = has_chunk(owner)
  end
  return baseline.cut_maps[owner]
end

---Whether the object is one of the bodies of a map whose tiles play has changed. Those are made again
---from the tiles, and need not come out in the same pieces.
---@param object retrace.Object
---@return boolean
function baseline.is_derived(object)
  local owner = origins.is_part(object.slot) and object.parent
  return owner and baseline.is_cut(owner) or false
end

return baseline
