-- rt.history: finding the objects that can be recalled. Recall itself is a method of each object.
local native = require("retrace.base.native")
local raise = require("retrace.base.raise")
local recorder = require("retrace.features.recall.recorder")
local store = require("retrace.core.store")
local vec = require("retrace.base.vec")
local wording = require("retrace.base.wording")

local C = native.C

---@class retrace.history
local api = {}

---A fresh list of the active objects that have a history, in spawn order.
---@return retrace.Object[]
function api.objects()
  return store.objects_of(C.history_objects(recorder.history))
end

---The visible object with a history whose shape is nearest to a point in the world.
---@param point retrace.VecLike
---@param reach? number how far from the shape the point may be; 0 by default
---@param except? retrace.Object one that does not count
---@return retrace.Object?
function api.nearest(point, reach, except)
  local at = vec.from(point)
  if reach ~= nil and not (type(reach) == "number" and reach >= 0) then
    raise("nearest: %s", wording.expected("a reach of 0 or more pixels", reach))
  elseif except ~= nil and not store.is_object(except) then
    raise("nearest: %s", wording.expected("an object to leave out, or nil", except))
  end
  local skipped = except and store.is_alive(except) and except.slot or 0
  return store.objects[C.history_nearest(recorder.history, at.x, at.y, reach or 0, skipped)] or nil
end

return api
