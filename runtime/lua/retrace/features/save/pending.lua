-- The save that a scene has been loaded for, which is put into it as it starts.
local initial_objects = require("retrace.features.save.initial_objects")
local restore = require("retrace.features.save.restore")

local pending = {}

---It is kept for as long as the scene is, since retracing starts the same scene again.
---@type table<retrace.Document, table>
local saves = setmetatable({}, { __mode = "k" })

---@param scene retrace.Document
---@param contents table
function pending.set(scene, contents)
  saves[scene] = contents
end

---Restores what `start` may look at.
---@param scene retrace.Document
function pending.begin_scene(scene)
  if saves[scene] then
    restore.surroundings(saves[scene])
  end
end

---Restores the rest, once every `start` has run.
---@param scene retrace.Document
function pending.restore_objects(scene)
  initial_objects.note()
  if saves[scene] then
    restore.world(saves[scene])
  end
end

return pending
