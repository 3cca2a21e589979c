-- The title screen, or with `ending` the last one.
local rooms = require("clockwork.rooms")
local rt = require("retrace")

local OPENING = "The great clock has stopped, and it has been dusk for forty years. "
  .. "You are very small, but you can send things back the way they came."
local CLOSING = "The clock strikes, the dusk gives way, and far below an old keeper flexes his hand. "
  .. "Thank you for playing."

---@class clockwork.Title : retrace.Behaviour
---@field ending boolean
---@field reached integer
---@field choosing boolean
---@field dawn number
local Title = rt.behaviour({
  properties = { ending = false },
  state = {
    reached = { type = "integer", default = 1, doc = "The furthest room" },
    choosing = { default = false, doc = "Whether the list of rooms is open" },
    dawn = { default = 0, doc = "How far the sun has risen" },
  },
})

function Title:start()
  self.reached = rooms.reached()
  rt.audio.music("sounds/music.ogg", { volume = 0.5, fade = 2 })
  if self.ending then
    rt.audio.play("sounds/startup.wav")
    self:tween(self, { dawn = 1 }, 5)
  end
end

function Title:list_rooms()
  for number, room in ipairs(rooms.list) do
    if
      rt.ui.button(room.title, { align = "left", height = 28, disabled = number > self.reached })
    then
      rooms.enter(number)
    end
  end
  self.choosing = not rt.ui.button("Close", { flat = true, shortcut = "escape" })
end

function Title:list_choices()
  local room = self.reached > 1 and rooms.list[self.reached]
  local label = room and "Continue: " .. room.title or self.reached > 1 and "Play again" or "Play"
  if rt.ui.button(label, { primary = true, height = 44 }) then
    rooms.enter(room and self.reached or 1)
  end
  self.choosing = rt.ui.button("Choose a room", { disabled = self.reached == 1 })
end

function Title:ui()
  local place =
    { x = 110, y = self.choosing and 276 or 410, width = 340, menu = true, hide_label = true }
  rt.ui.panel(self.choosing and "Rooms" or "Menu", place, function()
    if self.ending then
      if rt.ui.button("Back to the title", { primary = true, height = 44 }) then
        rt.load_scene("clockwork")
      end
    elseif self.choosing then
      self:list_rooms()
    else
      self:list_choices()
    end
  end)
end

function Title:draw()
  rt.draw.rect(0, 0, 1280, 720, { color = "#9d8cff20", to = "#ff9a5090", opacity = self.dawn })
  rt.draw.polygon(
    { 690, 720, 690, 130, 930, 10, 1170, 130, 1170, 720 },
    { color = "#223143", to = "#16212d", outline = "#3f5670" }
  )
  rt.draw.rect(660, 600, 540, 14, { color = "#4a6380", outline = "#8fa3b8", radius = 4 })
  rt.draw.text(
    self.ending and "Morning" or "Clockwork",
    106,
    170,
    { size = 80, font = "bold", color = "#ffd166" }
  )
  if not self.choosing then
    rt.draw.text(
      self.ending and CLOSING or OPENING,
      110,
      286,
      { size = 20, color = "#e8eef4", wrap = 500 }
    )
  end
end

return Title
