-- The title screen.
local look = require("delve.look")
local menu = require("delve.menu")
local preload = require("delve.preload")
local rt = require("retrace")
local run = require("delve.run")

require("delve.controls") -- so that the options list its actions

local translate = rt.language.translate

local PLACE = { id = "title", x = 82, y = 78, width = 112, anchor = { 0.5, 0 }, menu = true }

-- Set by the examples' hub, if that is what opened the game.
local hub = rt.shared("hub", { last = "" })

---@class delve.Title : retrace.Behaviour
local Title = rt.behaviour({ state = { has_save = false, best = 0, problem = "", logo_y = -30 } })

function Title:start()
  self:run(preload.files)
  self.has_save, self.best = run.saved_depth() ~= nil, run.best()
  rt.ui.set_theme("delve")
  rt.audio.music("sounds/delve/explore.ogg", { fade = 1, volume = 0.7 })
  self:tween(self, { logo_y = 32 }, 0.9, { ease = "out_bounce" })
end

local function leave()
  if hub.last == "delve" then
    rt.ui.set_theme(nil)
    rt.audio.music(nil, { fade = 0.5 })
    rt.load_scene("hub")
  else
    rt.quit()
  end
end

function Title:list_choices()
  if self.has_save and menu.button("Continue") then
    self.problem = run.resume() or ""
  end
  if menu.button("New descent") then
    run.begin()
  end
  menu.options_button()
  if menu.button("Leave", hub.last == "delve" and { "escape" } or nil) then
    leave()
  end
  if self.problem ~= "" then
    rt.ui.label(self.problem, { wrap = true })
  end
end

function Title:ui()
  if not menu.has_options_open() then
    rt.ui.panel("", PLACE, function()
      self:list_choices()
    end)
  end
end

function Title:draw_ui()
  rt.draw.image("images/delve/logo.png", 82, math.floor(self.logo_y))
  look.text(translate("motto"), 82, 62, look.ICE)
  if self.best > 0 then
    look.text(translate("best", { count = self.best }), 82, 168, look.GOLD)
  end
end

return Title
