-- Says why no keyframe can be taken, and what to do about it.
local coroutines = require("retrace.core.timers.coroutines")
local traceback = require("retrace.base.traceback")

local obstacles = {}

---@param thread thread
---@return string
function obstacles.coroutine(thread)
  local frame = traceback.frames(thread, nil)[1]
  local place = frame and (", as one does at %s:%d"):format(frame.file, frame.line) or ""
  local message = "no keyframe can be taken while a coroutine waits%s. For what goes on for long, "
    .. "use self:every or self:after, and keep its progress in `state`"
  return (message:format(place))
end

---For the coroutines of `self:run`.
---@return string
function obstacles.task()
  return obstacles.coroutine(assert(coroutines.oldest()))
end

---@param most integer
---@return string
function obstacles.crowd(most)
  return (
    ("no keyframe is taken in a scene that has had more than %d objects at once"):format(most)
  )
end

return obstacles
