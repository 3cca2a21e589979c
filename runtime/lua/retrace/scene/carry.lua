-- Keeps a scene's changes, and the history that undoes them, when the game leaves it, and puts them
-- back when it returns. So a level that reloads itself when the player dies loses no designer's work.
local document = require("retrace.scene.document")
local outline = require("retrace.scene.outline")
local plans = require("retrace.scene.plans")
local prefabs = require("retrace.scene.prefabs")
local session = require("retrace.core.session")
local tables = require("retrace.base.tables")

local carry = {}

-- All that a document has from being edited.
local EDITS = { "children", "touched", "moved", "by_origin", "setting_tweaks", "history" }

---Scenes that were edited and left, by file.
---@type table<string, retrace.Document>
carry.left = {}

---Brings a scene that is not running up to date with its file and its prefabs.
---@param scene retrace.Document
---@param plan retrace.Plan
local function follow(scene, plan)
  local result = { changed = {}, new = {}, dropped = {} }
  outline.rebase_children(scene, scene, plan.objects, result)
  for _, entry in ipairs(scene.touched) do
    local base = entry.added and entry.base.written and prefabs.resolve(entry.base.written)
    if base then
      outline.rebase(scene, entry, base, result)
    end
  end
  document.set_settings(scene, plan.settings)
end

---The same for one that was left.
---@param scene retrace.Document
---@return string? problem why its file does not load
function carry.refresh(scene)
  local plan, problem = plans.read(scene)
  if plan then
    follow(scene, plan)
  end
  return problem
end

---Gives a freshly opened scene the very entries of an earlier run, to which its history refers.
---@param new retrace.Document
---@param old retrace.Document
local function take_over(new, old)
  local plan, overrides = { settings = new.file_settings, objects = {} }, {}
  for at, entry in ipairs(new.children) do
    plan.objects[at] = entry.base
  end
  document.each_entry(new, function(entry)
    overrides[entry.base] = entry.overrides
  end)
  follow(old, plan)
  document.each_entry(old, function(entry)
    entry.overrides, entry.saved_count = overrides[entry.base], nil
  end)
  for _, key in ipairs(EDITS) do
    new[key] = old[key]
  end
  document.set_settings(new, plan.settings)
end

---Keeps the scene that is ending, if it has been edited.
---@param scene retrace.Document?
function carry.leave(scene)
  if scene and scene.file and scene.touched then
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
    if old ~= scene then
      take_over(scene, old)
    end
  end
end

return carry
