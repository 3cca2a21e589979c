-- Takes the world to a tick from which the tape plays on as it was played. Call it, and play
-- on, inside `tweak_log.as_at_start`.
local faults = require("retrace.base.faults")
local keyframes = require("retrace.app.keyframes")
local loading = require("retrace.scene.loading")
local restart = require("retrace.app.retrace.restart")
local tape = require("retrace.app.replay.tape")

---@param taken retrace.Keyframe? with none, the scene starts again
return function(taken)
  if taken then
    faults.clear()
    loading.take_request()
    keyframes.restore(taken)
    tape.follow_clock()
  else
    keyframes.clear() -- they are of a past that edits since may have made another
    restart()
  end
end
