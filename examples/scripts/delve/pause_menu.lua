-- The menu of a paused floor or camp, which also saves as the window closes.
local menu = require("delve.menu")
local rt = require("retrace")
local run = require("delve.run")

local translate = rt.language.translate

local PAUSE = { "escape", "pad_start" }
local PLACE = { id = "pause", x = 160, y = 90, width = 150, anchor = { 0.5, 0.5 }, modal = true }

---@class delve.PauseMenu : retrace.Behaviour
local PauseMenu = rt.behaviour({ state = { notice = "" } })

function PauseMenu:list_choices()
  if menu.button("Resume", PAUSE) then
    rt.pause(false)
  end
  if menu.button("Save") then
    self.notice = run.save() or "Saved"
  end
  menu.options_button()
  if menu.button("Save and leave") then
    self.notice = run.save() or ""
    if self.notice == "" then
      rt.load_scene("delve")
    end
  end
  if self.notice ~= "" then
    rt.ui.label(translate(self.notice), { align = "center", wrap = true })
  end
end

---@param has_focus boolean
function PauseMenu:on_window_focus(has_focus)
  if not has_focus then
    self:open()
  end
end

---@return string phase the floor's; the camp is always in play
function PauseMenu:phase()
  local floor = self.object:get("delve/floor")
  return floor and floor.phase or "playing"
end

-- A floor that is half made cannot be saved, so it is made afresh on Continue. A death could not be
-- rewound after a load, so the last save stays.
function PauseMenu:on_quit()
  menu.close_options()
  if run.kit.hearts > 0 then
    run.save(self:phase() == "building")
  end
end

-- A floor waits until the player is ready for it.
function PauseMenu:on_load()
  run.finish_resuming()
  if self.object:get("delve/floor") then
    self:open()
  end
end

function PauseMenu:open()
  if self:phase() == "playing" and not rt.rewind.active() then
    self.notice = ""
    rt.pause(true)
  end
end

function PauseMenu:ui()
  if not rt.paused() then
    if rt.ui.shortcut(PAUSE) then
      self:open()
    end
  elseif not menu.has_options_open() then
    rt.ui.panel(translate("Paused"), PLACE, function()
      self:list_choices()
    end)
  end
end

return PauseMenu
