-- The save that a scene has been loaded for, which is put into it as it starts.
local Decoder = require("retrace.features.save.decoder")
local Finder = require("retrace.features.save.finder")
local faults = require("retrace.base.faults")
local fitting = require("retrace.features.save.fitting")
local format1 = require("retrace.features.save.format1")
local lifecycle = require("retrace.core.objects.lifecycle")
local nodes = require("retrace.features.save.nodes")
local random = require("retrace.core.sim.random")
local restore = require("retrace.features.save.restore")
local tables = require("retrace.base.tables")

local pending = {}

---The version of the saves that are written.
pending.FORMAT = 2

---It is kept for as long as the scene is, since retracing starts the same scene again.
---@type table<retrace.Document, table>
local saves = setmetatable({}, { __mode = "k" })

---@type retrace.OriginFinder?
local finder

---Whether the game has written or loaded a save.
pending.is_game_saved = false

---The random stream as the running scene began. A save keeps it, so that `start` rolls the same again.
---@type retrace.RandomStream
pending.first_random = { seed = 0, drawn = 0 }

---While the scene starts or ends, the world is not one that a save could bring back.
---@type "starting"|"ending"|nil
pending.change = nil

---The writes that wait for the scene to have started, or the tick to end.
---@type function[]
local put_off = {}

---@param write function
function pending.put_off(write)
  table.insert(put_off, write)
end

---Call it once the scene has started, and after each tick. A world whose `start` has failed is not saved.
function pending.write_put_off()
  if not put_off[1] then
    return
  end
  local writes = put_off
  put_off = {}
  for _, write in ipairs(faults.is_halted() and {} or writes) do
    write()
  end
end

---@param scene retrace.Document
---@param contents table?
---@return table? replaced
function pending.set(scene, contents)
  local replaced = saves[scene]
  saves[scene] = contents
  return replaced
end

---Restores what `start` may look at: shared state, world time and the random stream.
---@param scene retrace.Document
function pending.begin_scene(scene)
  local contents = saves[scene]
  finder, put_off, pending.change = nil, {}, "starting"
  if contents then
    local decoder = Decoder.for_loading(contents)
    fitting.shared(contents, decoder, false)
    fitting.state(contents.state or {}, decoder, "time")
    fitting.state({ random = contents.first_random }, decoder, "random")
  end
  if contents and contents.format > 1 and contents.spawn_count then
    nodes.adopt_keys(scene, contents.nodes)
    finder = Finder.begin(contents)
  end
  pending.first_random = tables.copy(random.state_table.values)
end

---Restores the rest, once every `start` has run.
---@param scene retrace.Document
---@return fun()? announce calls `on_load`
---@return boolean? is_whole whether the save has the camera and the like too
function pending.restore_objects(scene)
  local contents = saves[scene]
  local saved_fields = contents and restore.world(contents, finder or format1.finder(contents))
  pending.change = nil
  if not contents then
    return nil
  end
  if finder then
    finder:finish()
  end
  local function announce()
    restore.announce(contents.version, saved_fields)
    lifecycle.finish_destruction()
  end
  return announce, finder ~= nil
end

return pending
