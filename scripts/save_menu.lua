-- Save and Load buttons for one slot. If the save is damaged, it says so and offers the one before.
local rt = require("retrace")
local story = require("_stock.story.memory")

local WIDTH, HEIGHT, MARGIN = 78, 32, 14

---@class SaveMenu : retrace.Behaviour
local SaveMenu = rt.behaviour({
  properties = {
    slot = { default = "game", doc = "The name of the save" },
  },
  state = {
    notice = { default = "", doc = "Shown beside the buttons" },
    notice_left = 0,
    problem = { default = "", doc = "Why saving or loading failed" },
    has_previous = false,
  },
})

---@param text string
function SaveMenu:announce(text)
  self.notice, self.notice_left = text, 2
  rt.audio.play("sounds/checkpoint.wav", { volume = 0.6 })
end

function SaveMenu:save()
  local saved, problem = rt.save.write(self.slot)
  self.problem, self.has_previous = problem or "", false
  if saved then
    self:announce("Saved")
  end
end

---@param previous? boolean
function SaveMenu:load(previous)
  local _, problem, has_previous = rt.save.load(self.slot, { previous = previous or false })
  self.problem, self.has_previous = problem or "", has_previous or false
  if problem and not has_previous and #rt.save.list() == 0 then
    self.problem = "Nothing has been saved yet."
  end
end

function SaveMenu:on_load()
  self.problem = ""
  self:announce("Loaded")
end

function SaveMenu:explain()
  local width, height = rt.window.size()
  local panel = { x = width / 2, y = height / 2, width = 480, anchor = { 0.5, 0.5 }, modal = true }
  rt.ui.panel("Saved game", panel, function()
    rt.ui.label(self.problem, { wrap = true, height = 96 })
    if self.has_previous and rt.ui.button("Load the save before it", { primary = true }) then
      self:load(true)
    end
    if rt.ui.button("Close", { shortcut = "escape" }) then
      self.problem = ""
    end
  end)
end

function SaveMenu:ui()
  self.notice_left = math.max(0, self.notice_left - 1 / 60)
  local width, height = rt.window.size()
  local box =
    { x = width - MARGIN - WIDTH, y = height - 10 - HEIGHT, width = WIDTH, height = HEIGHT }
  if rt.ui.button("Load", box) then
    self:load()
  end
  local player = story.player()
  box.x, box.disabled = box.x - WIDTH - 6, player ~= nil and not player:takes_clicks()
  if rt.ui.button("Save", box) then
    self:save()
  end
  if self.problem ~= "" then
    self:explain()
  end
end

function SaveMenu:draw_ui()
  if self.notice_left > 0 then
    local width, height = rt.window.size()
    local style = { color = "#3fd0c9", font = "bold", align = "right", valign = "bottom" }
    style.opacity = math.min(1, self.notice_left * 3)
    rt.draw.text(self.notice, width - MARGIN, height - HEIGHT - 18, style)
  end
end

return SaveMenu
