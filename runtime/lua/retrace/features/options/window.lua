-- The window's size, fullscreen and vsync: as the game opens it, and as the player has changed it.
local display = require("retrace.features.display.window")
local plain = require("retrace.core.schema.plain")
local vec = require("retrace.base.vec")

---@alias retrace.WindowChoices {size: retrace.VecLike?, fullscreen: boolean?, vsync: boolean?}

local window = {}

---@return retrace.WindowChoices
local function present_choices()
  return {
    size = display.wanted_size(),
    fullscreen = display.is_fullscreen(),
    vsync = display.has_vsync(),
  }
end

local default_choices = { fullscreen = false, vsync = true }

---Takes the window as it is now for the way that the game opens it.
function window.note_defaults()
  default_choices = present_choices()
end

---What differs from the defaults. The rest is left to the game, whose next version may change it.
---@return retrace.WindowChoices
function window.choices()
  local choices = present_choices()
  for name, default in pairs(default_choices) do
    if plain.equal(choices[name], default) then
      choices[name] = nil
    end
  end
  return choices
end

---@param choices retrace.WindowChoices
function window.apply(choices)
  if choices.size then
    local size = vec.from(choices.size)
    display.resize(size.x, size.y)
  end
  if choices.fullscreen ~= nil then
    display.set_fullscreen(choices.fullscreen)
  end
  if choices.vsync ~= nil then
    display.set_vsync(choices.vsync)
  end
end

return window
