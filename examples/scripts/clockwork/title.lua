-- The title screen, or with `ending` the last one.
local controls = require("clockwork.controls")
local draw_gear = require("platforms.gear")
local progress = require("clockwork.progress")
local rooms = require("clockwork.rooms")
local rt = require("retrace")

local OPENING = "The great clock has stopped, and it has been dusk for forty years. "
  .. "You are very small, but you can send things back the way they came."
local CLOSING =
  "The clock strikes, the dusk gives way, and an old keeper climbs up to see the sun. "
local COGS_MISSING = "Somewhere below, a spare cog or two still lies about."
local COGS_FOUND = "With every cog in place, it will never be dusk for long."

---@class clockwork.Title : retrace.Behaviour
---@field ending boolean
---@field reached integer
---@field cogs table<string, true>
---@field cog_count integer
---@field choosing boolean
local Title = rt.behaviour({
  properties = { ending = false },
  state = {
    reached = { type = "integer", default = 1, doc = "The furthest room" },
    cogs = { default = {}, doc = "The rooms whose cog has been kept" },
    cog_count = { type = "integer" },
    choosing = { default = false, doc = "Whether the list of rooms is open" },
  },
})

function Title:start()
  self.reached = progress.reached()
  self.cogs, self.cog_count = progress.cogs()
  local tune = self.ending and "sounds/clockwork/morning.ogg" or "sounds/clockwork/dusk.ogg"
  rt.audio.music(tune, { volume = 0.5, fade = 2 })
  if self.ending then
    for stroke = 0, 2 do
      self:after(1.5 * stroke, "strike")
    end
  end
end

function Title.strike()
  rt.audio.play("sounds/clockwork/toll.wav")
end

function Title:list_rooms()
  for number, room in ipairs(rooms.list) do
    local label = room.title .. (self.cogs[room.scene] and " (cog found)" or "")
    if rt.ui.button(label, { align = "left", height = 28, disabled = number > self.reached }) then
      progress.enter(number)
    end
  end
  self.choosing = not rt.ui.button("Close", { flat = true, shortcut = { "escape", "pad_b" } })
end

function Title:list_choices()
  local room = self.reached > 1 and rooms.list[self.reached]
  local label = room and "Continue: " .. room.title or self.reached > 1 and "Play again" or "Play"
  if rt.ui.button(label, { primary = true, height = 44 }) then
    progress.enter(room and self.reached or 1)
  end
  self.choosing = self.reached > 1 and rt.ui.button("Choose a room")
end

function Title:ui()
  controls.watch()
  local place =
    { x = 110, y = self.choosing and 250 or 410, width = 340, menu = true, hide_label = true }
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

function Title:words()
  if not self.ending then
    return OPENING
  end
  return CLOSING .. (self.cog_count == #rooms.list and COGS_FOUND or COGS_MISSING)
end

function Title:draw()
  local heading = self.ending and "Morning" or "Clockwork"
  rt.draw.text(heading, 109, 144, { size = 80, font = "bold", color = "#10182080" })
  rt.draw.text(heading, 106, 140, { size = 80, font = "bold", color = "#ffd166" })
  if self.choosing then
    return
  end
  rt.draw.text(self:words(), 110, 256, { size = 20, color = "#e8eef4", wrap = 520 })
  if self.ending or self.reached > 1 then
    draw_gear(123, 376, rt.draw.time())
    local tally = ("%d of %d cogs"):format(self.cog_count, #rooms.list)
    rt.draw.text(
      tally,
      146,
      376,
      { size = 18, font = "bold", color = "#fff1c9", valign = "middle" }
    )
  end
end

return Title
