-- Takes the world to a tick from which the tape plays on as it was played.
local faults = require("retrace.base.faults")
local keyframes = require("retrace.app.keyframes")
local loading = require("retrace.scene.loading")
local restart = require("retrace.app.retrace.restart")
local tape = require("retrace.app.replay.tape")
local tweak_log = require("retrace.app.replay.tweak_log")

---@param taken retrace.Keyframe? with none, the scene starts again
return function(taken)
  if taken then
    faults.clear()
    loading.take_request()
    keyframes.restore(taken)
    tape.follow_clock()
  else
    keyframes.clear() -- they are of a past that edits since may have made another
    tweak_log.as_at_start(restart)
  end
end
