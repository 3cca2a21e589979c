-- The methods that Recall gives every object.
local callbacks = require("retrace.core.objects.callbacks")
local native = require("retrace.base.native")
local phase = require("retrace.core.sim.phase")
local raise = require("retrace.base.raise")
local recorder = require("retrace.features.recall.recorder")
local store = require("retrace.core.store")
local vec = require("retrace.base.vec")
local wording = require("retrace.base.wording")

local C = native.C
local point_count = native.new("uint32_t[1]")

local WHOLE_PATH = 2 ^ 31

---@class retrace.Object
local Object = {}

---A place on the way back, relative to the object's parent.
---@class retrace.RecallPose
---@field position retrace.Vec
---@field angle number
---@field teleported boolean whether it jumped here from the next pose of the list

---Sends it back along its own path, or changes the speed at which it is going back.
---@param speed? number ticks of its motion undone in each tick; 1 by default
---@return boolean started false if it has no earlier sample
function Object:recall(speed)
  local slot = store.slot_for(self, "recall")
  phase.require_simulating()
  if speed == nil then
    speed = 1
  elseif type(speed) ~= "number" or not (speed > 0 and speed < math.huge) then
    raise("recall: %s", wording.expected("a finite speed above 0", speed))
  end
  return store.is_alive(self) and C.history_start_recall(recorder.history, slot, speed)
end

---Ends its Recall where it is, and calls `on_recall_end`.
---@return boolean was_recalling
function Object:stop_recall()
  store.slot_for(self, "stop_recall")
  phase.require_simulating()
  local was_recalling = store.is_alive(self) and recorder.stop(self)
  callbacks.surface_faults()
  return was_recalling
end

---Whether it is being recalled.
---@return boolean
function Object:recalling()
  return store.has(store.slot_for(self, "recalling"), C.OBJECT_ALIVE + C.OBJECT_RECALLING)
end

---Stops any Recall, and leaves the present as its only sample.
function Object:clear_history()
  local slot = store.slot_for(self, "clear_history")
  self:stop_recall()
  C.history_clear(recorder.history, slot)
end

---@param object retrace.Object
---@param method string
---@param limit any
---@return any points an array of PathPoint
---@return integer count
local function path_of(object, method, limit)
  local slot = store.slot_for(object, method)
  if limit ~= nil and not (type(limit) == "number" and limit >= 1) then
    raise("%s: %s", method, wording.expected("a limit of at least 1", limit))
  end
  local points =
    C.history_path(recorder.history, slot, math.min(limit or WHOLE_PATH, WHOLE_PATH), point_count)
  return points, point_count[0]
end

---The way that a Recall takes, from its present position back.
---@param limit? integer the most points to return
---@return retrace.Vec[]
function Object:recall_path(limit)
  local points, count = path_of(self, "recall_path", limit)
  local path = {}
  for at = 1, count do
    local position = points[at - 1].position
    path[at] = vec(position.x, position.y, position.z)
  end
  return path
end

---The same as `recall_path`, with the angle at each point.
---@param limit? integer
---@return retrace.RecallPose[]
function Object:recall_poses(limit)
  local points, count = path_of(self, "recall_poses", limit)
  local poses = {}
  for at = 1, count do
    local point = points[at - 1]
    poses[at] = {
      position = vec(point.position.x, point.position.y, point.position.z),
      angle = point.angle,
      teleported = point.teleported,
    }
  end
  return poses
end

return Object
