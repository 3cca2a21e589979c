-- Tells behaviours of gamepads that come and go, and of the window's focus.
local callbacks = require("retrace.core.objects.callbacks")
local input = require("retrace.core.input")
local native = require("retrace.base.native")
local store = require("retrace.core.store")

local C, record = native.C, input.state.tick

local notices = {}

---@param name string
---@param ... any
local function tell_everyone(name, ...)
  for _, object in ipairs(store.all()) do
    if store.is_alive(object) and store.has(object.slot, C.OBJECT_IN_PLAY) then
      callbacks.notify(object, name, ...)
    end
  end
end

-- Reaching a part of a C struct allocates, unless the code happens to be compiled.
local pad_has_changed = record.pad_has_changed

function notices.run()
  if record.has_lost_focus then
    tell_everyone("on_window_focus", false)
  end
  if record.has_gained_focus and not record.is_unfocused then
    tell_everyone("on_window_focus", true)
  end
  for pad = 1, C.INPUT_PADS do
    if pad_has_changed[pad] then
      tell_everyone("on_gamepad", pad, record.pads[pad] ~= C.PAD_ABSENT)
    end
  end
end

return notices
