-- The menus of a floor: the pause, and the end of a descent.
local Floor = require("delve.floor")
local menu = require("delve.menu")
local rt = require("retrace")
local run = require("delve.run")

local translate = rt.language.translate

local PAUSE = { "escape", "pad_start" }

---@class delve.PauseMenu : retrace.Behaviour
local PauseMenu = rt.behaviour({ state = { notice = "" } })

---@param title string
---@param body fun()
local function panel(title, body)
  local place = { id = title, x = 160, y = 90, width = 150, anchor = { 0.5, 0.5 }, modal = true }
  rt.ui.panel(translate(title), place, body)
end

function PauseMenu:list_choices()
  if menu.button("Resume", PAUSE) then
    rt.pause(false)
  end
  if menu.button("Save") then
    self.notice = ""
    self.notice = run.save() or "Saved"
  end
  menu.options_button()
  if menu.button("Save and leave") then
    self.notice = ""
    self.notice = run.save() or ""
    if self.notice == "" then
      rt.load_scene("delve")
    end
  end
  if self.notice ~= "" then
    rt.ui.label(translate(self.notice), { align = "center", wrap = true })
  end
end

local function list_results()
  local values = { depth = run.kit.depth, count = run.kit.gems }
  rt.ui.label(translate("results", values), { align = "center" })
  if menu.button("Delve again") then
    run.begin()
  end
  if menu.button("Back to the title") then
    rt.load_scene("delve")
  end
end

---@param has_focus boolean
function PauseMenu:on_window_focus(has_focus)
  if not has_focus then
    self:open()
  end
end

function PauseMenu:on_quit()
  if Floor.find().phase == "playing" then
    self:open()
    run.save()
  end
end

function PauseMenu:open()
  if Floor.find().phase == "playing" and not rt.rewind.active() then
    self.notice = ""
    rt.pause(true)
  end
end

function PauseMenu:ui()
  local phase = Floor.find().phase
  if phase == "won" or phase == "lost" then
    panel(phase == "won" and "The Warden has fallen!" or "The dark takes you", list_results)
  elseif not rt.paused() then
    if rt.ui.shortcut(PAUSE) then
      self:open()
    end
  elseif not menu.has_options_open() then
    panel("Paused", function()
      self:list_choices()
    end)
  end
end

return PauseMenu
