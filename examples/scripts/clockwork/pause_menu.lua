-- The pause menu. It shares an object with `clockwork/room`.
local rt = require("retrace")

local PLACE = { x = 640, y = 360, width = 380, anchor = { 0.5, 0.5 }, modal = true }
local RESUME = { primary = true, shortcut = { "escape", "pad_start", "pad_b" } }

---@class clockwork.PauseMenu : retrace.Behaviour
local PauseMenu = rt.behaviour({ during_rewind = true })

-- The frame sends this for Escape and for its button.
function PauseMenu.on_leave()
  rt.pause(true)
end

function PauseMenu:list_choices()
  if rt.ui.button("Resume", RESUME) then
    rt.pause(false)
  end
  if rt.ui.button("Give me a hint") then
    self.object:send("give_hint")
    rt.pause(false)
  end
  if rt.ui.button("Restart the room") then
    self.object:send("restart")
  end
  for _, label in ipairs({ "Music", "Effects" }) do
    local volume, changed = rt.ui.slider(label, rt.audio.volume(label:lower()))
    if changed then
      rt.audio.volume(label:lower(), volume)
    end
  end
  if rt.ui.button("Quit to the title") then
    rt.load_scene("clockwork")
  end
end

function PauseMenu:ui()
  if rt.paused() then
    rt.ui.panel("Paused", PLACE, function()
      self:list_choices()
    end)
  elseif rt.ui.shortcut("pad_start") then
    rt.pause(true)
  end
end

return PauseMenu
