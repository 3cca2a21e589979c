-- The title screen.
local look = require("delve.look")
local menu = require("delve.menu")
local rt = require("retrace")
local run = require("delve.run")

require("delve.controls") -- so that the options list its actions

local translate = rt.language.translate

local PLACE = { id = "title", x = 82, y = 78, width = 112, anchor = { 0.5, 0 }, menu = true }
local FOLDERS = { "assets/prefabs/delve", "assets/images/delve", "assets/sounds/delve" }
local STOCK_SOUNDS = "jump hurt pickup checkpoint rewind door win lose"

local hub = run.hub

---@class delve.Title : retrace.Behaviour
local Title = rt.behaviour({
  state = { has_save = false, is_asking = false, best = 0, problem = "", logo_y = -30 },
})

---Reads one file in each tick, so that play never waits for one.
local function preload()
  for _, folder in ipairs(FOLDERS) do
    rt.preload(folder, rt.wait)
  end
  for name in STOCK_SOUNDS:gmatch("%S+") do
    rt.preload(("assets/sounds/%s.wav"):format(name), rt.wait)
  end
end

function Title:start()
  rt.preload("scripts/delve")
  self:run(preload)
  self.has_save, self.best = run.saved_depth() ~= nil, run.best()
  rt.ui.set_theme("delve")
  rt.audio.music("sounds/delve/explore.ogg", { fade = 1, volume = 0.7 })
  self:tween(self, { logo_y = 32 }, 0.9, { ease = "out_bounce" })
end

local function leave()
  if hub.last == "delve" then
    rt.ui.set_theme(nil)
    rt.audio.music(nil, { fade = 0.5 })
    rt.load_scene(hub.scene)
  else
    rt.quit()
  end
end

function Title:ask_before_starting_over()
  rt.ui.label(translate("Give up the saved descent?"), { align = "center", wrap = true })
  if menu.button("Keep it", { "escape", "pad_b" }) then
    self.is_asking = false
  end
  if menu.button("Give it up") then
    run.begin()
  end
end

function Title:list_choices()
  if self.has_save and menu.button("Continue") then
    self.problem = run.resume() or ""
  end
  if menu.button("New descent") then
    self.is_asking = self.has_save
    if not self.has_save then
      run.begin()
    end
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
      if self.is_asking then
        self:ask_before_starting_over()
      else
        self:list_choices()
      end
    end)
  end
end

function Title:draw_ui()
  rt.draw.image("images/delve/logo.png", 82, math.floor(self.logo_y))
  look.text(translate("motto"), 82, 62, look.ICE)
  if self.best > 0 and not menu.has_options_open() then
    look.text(translate("best", { score = self.best }), 82, 168, look.GOLD)
  end
end

return Title
