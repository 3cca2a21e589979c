-- Keeps a scene's unsaved changes when the game leaves it, and puts them back when it returns. So a
-- level that reloads itself when the player dies does not throw a designer's work away.
local matching = require("retrace.scene.matching")
local session = require("retrace.core.session")
local tables = require("retrace.base.tables")
local unsaved = require("retrace.scene.unsaved")

local carry = {}

---Scenes that were left with unsaved changes, by file.
---@type table<string, retrace.Document>
carry.left = {}

---@param new retrace.Document|retrace.Entry
---@param old retrace.Document|retrace.Entry
---@param parent retrace.Entry?
---@param successors table<retrace.Entry, retrace.Entry>
local function carry_children(new, old, parent, successors)
  local listed, added, bases = {}, {}, {}
  for _, entry in ipairs(old.children) do
    table.insert(entry.added and added or listed, entry)
  end
  for at, entry in ipairs(new.children) do
    bases[at] = entry.base
  end
  for at, before in next, (matching.pair(listed, bases)) do
    local entry = new.children[at]
    entry.tweaks, entry.deleted = before.tweaks, before.deleted
    entry.noted, entry.added_components = before.noted, before.added_components
    successors[before] = entry
    if before.children[1] then
      carry_children(entry, before, entry, successors)
    end
  end
  for _, entry in ipairs(added) do
    entry.parent = parent
    table.insert(new.children, entry)
  end
end

---Gives a freshly opened scene the changes of an earlier run of it.
---@param new retrace.Document
---@param old retrace.Document
function carry.over(new, old)
  local successors = {}
  carry_children(new, old, nil, successors)
  new.touched = {}
  for at, entry in ipairs(old.touched or {}) do
    new.touched[at] = successors[entry] or entry
  end
end

---Keeps the scene that is ending, if it has unsaved changes.
---@param scene retrace.Document?
function carry.leave(scene)
  if scene and scene.file and unsaved.list(scene)[1] then
    carry.left[scene.file] = scene
  end
end

---Outside development, a new game has nothing of the last.
function carry.begin_game()
  if not session.is_development then
    tables.refill(carry.left, {})
  end
end

---Gives a scene that is starting the changes that it was left with.
---@param scene retrace.Document
function carry.enter(scene)
  local old = scene.file and carry.left[scene.file]
  if old then
    carry.left[scene.file] = nil
    if not scene.touched then
      carry.over(scene, old)
    end
  end
end

return carry
