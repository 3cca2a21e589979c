-- The tree of a document's entries, as the designer has arranged it and as the file still has it.
--
-- `children` is always the designer's arrangement. What differs from the file is marked: an entry is
-- `added`, or `deleted` (it keeps its place, so that a reload can pair it), or has `moved_from`.
local document = require("retrace.scene.document")
local matching = require("retrace.scene.matching")
local tables = require("retrace.base.tables")

---@class retrace.Entry
---@field moved_from? {parent: retrace.Entry?} where the file has it, if it has been moved

---@class retrace.Place
---@field parent? retrace.Entry
---@field index integer among the siblings that are not deleted; any past their end means last

---What pairing entries with a new version of their file came to.
---@class retrace.Rebased
---@field changed {entry: retrace.Entry, before: retrace.Layer}[]
---@field new retrace.Entry[]
---@field dropped retrace.Entry[]

local outline = {}

---The entry whose list in the file has this one; nil at the top.
---@param entry retrace.Entry
---@return retrace.Entry?
function outline.home(entry)
  return (entry.moved_from or entry).parent
end

---Whether its parent's prefab makes it, so that the scene can only override it.
---@param entry retrace.Entry
---@return boolean
function outline.is_part(entry)
  local base = entry.base
  if entry.added or not entry.parent then
    return false
  end
  return not base.index or (base.under ~= nil and not base.written.prefab)
end

---Whether the file makes it: itself, or through a prefab.
---@param entry retrace.Entry?
---@return boolean
function outline.is_in_file(entry)
  return not entry or (not entry.added and outline.is_in_file(outline.home(entry)))
end

---Whether it, or one that it is inside, has been deleted.
---@param entry retrace.Entry?
---@return boolean
function outline.is_gone(entry)
  return entry ~= nil and (entry.deleted or outline.is_gone(entry.parent))
end

---@class retrace.Entry
---@field last_seen_at? integer in its parent's `children`

---Where a list of siblings has an entry. It is seldom far from where it was last found.
---@param siblings retrace.Entry[]
---@param entry retrace.Entry
---@return integer?
local function find_among(siblings, entry)
  local count = #siblings
  local guess = math.min(entry.last_seen_at or count, count)
  for distance = 0, math.max(guess - 1, count - guess) do
    local at = siblings[guess - distance] == entry and guess - distance or guess + distance
    if siblings[at] == entry then
      entry.last_seen_at = at
      return at
    end
  end
  return nil
end

---Whether the document has it at all. An edit of the file may have taken it out.
---@param scene retrace.Document
---@param entry retrace.Entry
---@return boolean
function outline.is_listed(scene, entry)
  return find_among((entry.parent or scene).children, entry) ~= nil
    and (not entry.parent or outline.is_listed(scene, entry.parent))
end

---@param entry retrace.Entry?
---@param outer retrace.Entry
---@return boolean
function outline.is_within(entry, outer)
  return entry ~= nil and (entry == outer or outline.is_within(entry.parent, outer))
end

---@param owner retrace.Document|retrace.Entry
---@return retrace.Entry[] children those that are not deleted
function outline.present(owner)
  local list = {}
  for _, entry in ipairs(owner.children) do
    if not entry.deleted then
      list[#list + 1] = entry
    end
  end
  return list
end

---@param scene retrace.Document
---@param entry retrace.Entry
---@return retrace.Place? place nil if it is deleted
function outline.place_of(scene, entry)
  local index = 0
  for _, sibling in ipairs(entry.deleted and {} or (entry.parent or scene).children) do
    index = index + (sibling.deleted and 0 or 1)
    if sibling == entry then
      return { parent = entry.parent, index = index }
    end
  end
  return nil
end

---Where a list of siblings has a place; past its end if it has too few.
---@param siblings retrace.Entry[]
---@param index integer among those that are not deleted
---@return integer
local function position_of(siblings, index)
  for at = 1, index <= #siblings and #siblings or 0 do
    index = index - (siblings[at].deleted and 0 or 1)
    if index == 0 then
      return at
    end
  end
  return #siblings + 1
end

---The place after an owner's last child.
---@param scene retrace.Document
---@param parent retrace.Entry?
---@return retrace.Place
function outline.last_place(scene, parent)
  return { parent = parent, index = #(parent or scene).children + 1 }
end

---@param list retrace.Entry[] in the file's order, after a prefab's parts
---@param entry retrace.Entry
local function insert_in_order(list, entry)
  local at, index = #list + 1, not outline.is_part(entry) and entry.base.index or math.huge
  while at > 1 and (list[at - 1].base.index or 0) > index and not outline.is_part(list[at - 1]) do
    at = at - 1
  end
  table.insert(list, at, entry)
end

---The entries that the file has under one parent, in the file's order.
---@param scene retrace.Document?
---@param owner retrace.Document|retrace.Entry
---@return retrace.Entry[]
function outline.filed_under(scene, owner)
  local parent, list = owner ~= scene and owner or nil, {}
  for _, entry in ipairs(owner.children) do
    if not (entry.added or entry.moved_from) then
      insert_in_order(list, entry) -- one that was put back may have passed deleted ones
    end
  end
  for _, entry in ipairs(scene and scene.moved or {}) do
    if entry.moved_from and entry.moved_from.parent == parent then
      insert_in_order(list, entry)
    end
  end
  return list
end

---Whether a moved entry is back among its old siblings, in the file's order.
---@param scene retrace.Document
---@param entry retrace.Entry
---@return boolean
local function is_home(scene, entry)
  if entry.moved_from.parent ~= entry.parent then
    return false
  end
  local is_past = false
  for _, other in ipairs((entry.parent or scene).children) do
    local counts = not (other.added or other.deleted or other.moved_from or outline.is_part(other))
    if other == entry then
      is_past = true
    elseif counts and (other.base.index > entry.base.index) ~= is_past then
      return false
    end
  end
  return true
end

---Forgets the moves that have come to nothing.
---@param scene retrace.Document
function outline.settle(scene)
  local moved, is_kept = {}, {}
  for _, entry in ipairs(scene.moved or {}) do
    if entry.moved_from and is_home(scene, entry) then
      entry.moved_from = nil
    elseif entry.moved_from and not is_kept[entry] then
      moved[#moved + 1], is_kept[entry] = entry, true
    end
  end
  scene.moved = moved
end

---@param scene retrace.Document
---@param entry retrace.Entry
function outline.unlist(scene, entry)
  local siblings = (entry.parent or scene).children
  table.remove(siblings, find_among(siblings, entry) or #siblings + 1)
end

---Lists an entry again, still deleted, that saving its deletion took out; and those that it is inside.
---@param scene retrace.Document
---@param entry retrace.Entry?
---@return boolean is_listed false if it was an edit of the file that took one out
function outline.relist(scene, entry)
  if not entry then
    return true
  elseif entry.is_dropped or not outline.relist(scene, entry.parent) then
    return false
  end
  local siblings = (entry.parent or scene).children
  if not find_among(siblings, entry) then
    table.insert(siblings, entry)
  end
  return true
end

---Puts an entry at a place, and marks how that differs from the file. A prefab's parts stay first.
---@param scene retrace.Document
---@param entry retrace.Entry
---@param place retrace.Place
function outline.put(scene, entry, place)
  entry.deleted = nil
  if outline.is_part(entry) then
    return
  elseif not (entry.added or entry.moved_from) then
    entry.moved_from = { parent = entry.parent }
    scene.moved = tables.append(scene.moved or {}, { entry })
  end
  outline.unlist(scene, entry)
  local siblings = (place.parent or scene).children
  local at = position_of(siblings, place.index)
  while siblings[at] and outline.is_part(siblings[at]) do
    at = at + 1
  end
  entry.parent = place.parent
  table.insert(siblings, at, entry)
  outline.settle(scene)
end

---Puts what was added or moved back among the file's entries, each after the one that it followed.
---@param children retrace.Entry[]
---@param before retrace.Entry[] the list as it was
local function keep_arrangement(children, before)
  local previous
  for _, entry in ipairs(before) do
    if entry.added or entry.moved_from then
      table.insert(children, (previous and tables.index_of(children, previous) or 0) + 1, entry)
    end
    if not entry.is_dropped then
      previous = entry
    end
  end
end

---@class retrace.Entry
---@field is_dropped? boolean an edit of its file took it out

---Pairs an owner's children with a new version of them, and keeps the designer's changes.
---@param scene retrace.Document?
---@param owner retrace.Document|retrace.Entry
---@param bases retrace.Description[]
---@param result retrace.Rebased
function outline.rebase_children(scene, owner, bases, result)
  local parent = owner ~= scene and owner --[[@as retrace.Entry]] or nil
  local paired, dropped = matching.pair(outline.filed_under(scene, owner), bases)
  for _, entry in ipairs(dropped) do
    if entry.moved_from then
      outline.unlist(assert(scene), entry)
    end
    entry.is_dropped, entry.moved_from = true, nil
    table.insert(result.dropped, entry)
  end
  local children = {}
  for place, base in ipairs(bases) do
    local entry = paired[place]
    if entry then
      outline.rebase(scene, entry, base, result)
    else
      entry = document.new_entry(base, parent, not parent or parent.is_in_scene)
      table.insert(result.new, entry)
    end
    if not entry.moved_from then
      children[#children + 1] = entry
    end
  end
  keep_arrangement(children, owner.children)
  owner.children = children
end

---Gives an entry and its children a new version of what their files say.
---@param scene retrace.Document?
---@param entry retrace.Entry
---@param base retrace.Description
---@param result retrace.Rebased
function outline.rebase(scene, entry, base, result)
  table.insert(result.changed, { entry = entry, before = document.values(entry) })
  local had_children = entry.base.children ~= nil
  entry.base = base
  if base.children or had_children then
    outline.rebase_children(scene, entry, base.children or {}, result)
  end
end

return outline
