-- Runs one room: its name, hints, restarting, the pause menu and the fade to the next.
local rooms = require("clockwork.rooms")
local rt = require("retrace")
local story = require("story")

local FADE, HINT_SECONDS, STUCK_SECONDS = 0.4, 9, 60

---@class clockwork.Room : retrace.Behaviour
---@field frame retrace.Object
---@field number integer
---@field seconds number
---@field dark number
---@field leaving boolean
---@field hints_given integer
---@field hint_until number
local Room = rt.behaviour({
  properties = { frame = { type = "object", doc = "Has the behaviour demo_frame" } },
  state = {
    number = { type = "integer", default = 1 },
    seconds = { default = 0, doc = "Spent in the room" },
    dark = { default = 1, doc = "Of the fade" },
    leaving = false,
    hints_given = { type = "integer" },
    hint_until = 0,
  },
})

function Room:start()
  self.number = rooms.number_of(rt.scene()) or 1
  self.frame:get("demo_frame").title = ("%d. %s"):format(self.number, rooms.list[self.number].title)
  story.reset()
  rt.audio.music("sounds/music.ogg", { volume = 0.5, fade = 2 })
end

function Room:finish()
  self.leaving = true
end

function Room.restart()
  rt.load_scene(rt.scene() --[[@as string]])
end

function Room:give_hint()
  self.hints_given, self.hint_until = self.hints_given + 1, self.seconds + HINT_SECONDS
end

function Room:update(dt)
  self.seconds = self.seconds + dt
  self.dark = math.max(0, math.min(1, self.dark + (self.leaving and dt or -dt) / FADE))
  if self.leaving and self.dark == 1 then
    rooms.enter(self.number + 1)
  elseif rt.input.pressed("r") and not self.leaving then
    self.restart()
  elseif rt.input.pressed("h") then
    self:give_hint()
  end
end

-- The frame sends this for Escape and for its button.
function Room.on_leave()
  rt.pause(true)
end

function Room:ui()
  if not rt.paused() then
    return
  end
  local place = { x = 640, y = 360, width = 380, anchor = { 0.5, 0.5 }, modal = true }
  rt.ui.panel("Paused", place, function()
    if rt.ui.button("Resume", { primary = true, shortcut = "escape" }) then
      rt.pause(false)
    end
    if rt.ui.button("Give me a hint") then
      self:give_hint()
      rt.pause(false)
    end
    if rt.ui.button("Restart the room") then
      self.restart()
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
  end)
end

function Room:hint()
  if rt.find("player"):get("lives").status == "down" then
    return "Hold Shift to take that back."
  end
  local hints = rooms.list[self.number].hints
  if self.seconds < self.hint_until then
    return hints[(self.hints_given - 1) % #hints + 1]
  end
  return self.hints_given == 0 and self.seconds > STUCK_SECONDS and "Stuck? H gives a hint." or nil
end

function Room:draw_ui()
  local hint = self:hint()
  if hint then
    local style = { color = "#ffd166", align = "right", valign = "middle" }
    local width = rt.draw.measure(hint, style)
    local plate = { color = "#101820", outline = "#e0a030", radius = 10 }
    rt.draw.rect(1238 - width, 12, width + 28, 36, plate)
    rt.draw.text(hint, 1252, 30, style)
  end
  if self.dark > 0 then
    rt.draw.rect(0, 0, 1280, 720, { color = "#101820", opacity = self.dark })
  end
end

return Room
