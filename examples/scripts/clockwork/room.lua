-- Runs one room: its name, hints, restarting and the fade to the next. Its object is timeless, so
-- that a rewind brings back neither the opening fade nor an old hint.
local controls = require("clockwork.controls")
local draw_gear = require("platforms.gear")
local draw_plate = require("clockwork.plate")
local progress = require("clockwork.progress")
local rooms = require("clockwork.rooms")
local rt = require("retrace")
local story = require("story")

local FADE, HINT_SECONDS, STUCK_SECONDS = 0.4, 9, 60
local GOLD, VIOLET = "#ffd166", "#9d8cff"

---@class clockwork.Room : retrace.Behaviour
---@field frame retrace.Object
---@field number integer
---@field cogs table<string, true>
---@field seconds number
---@field dark number
---@field leaving boolean
---@field rewinding boolean
---@field hints_given integer
---@field hint_until number
local Room = rt.behaviour({
  during_rewind = true,
  properties = { frame = { type = "object", doc = "Has the behaviour demo_frame" } },
  state = {
    number = { type = "integer", default = 1 },
    cogs = { default = {}, doc = "The rooms whose cog has been kept" },
    seconds = { default = 0, doc = "Spent in the room" },
    dark = { default = 1, doc = "Of the fade" },
    leaving = false,
    rewinding = false,
    hints_given = { type = "integer" },
    hint_until = 0,
  },
})

function Room:start()
  self.number, self.cogs = rooms.number_of(rt.scene()) or 1, progress.cogs()
  self.frame:get("demo_frame").title = ("%d. %s"):format(self.number, rooms.list[self.number].title)
  story.reset()
  rt.audio.music("sounds/clockwork/dusk.ogg", { volume = 0.5, fade = 2 })
end

function Room:finish()
  self.leaving = true
  for _, cog in ipairs(rt.having("clockwork/cog")) do
    cog:send("on_room_finished")
  end
end

function Room:restart()
  if not self.leaving then
    rt.load_scene(rt.scene() --[[@as string]])
  end
end

function Room:give_hint()
  self.hints_given, self.hint_until = self.hints_given + 1, self.seconds + HINT_SECONDS
end

function Room:ui()
  controls.watch()
  self.frame:get("demo_frame").controls = controls.legend(self.number)
end

local function is_player_down()
  return rt.find("player"):get("lives").status == "down"
end

-- The wait after a mishap goes by quickly, so that a short hold is enough to undo it.
local function pace_rewind()
  for _, object in ipairs(rt.having("world_rewind")) do
    object:get("world_rewind").speed = is_player_down() and 8 or 1
  end
end

function Room:update(dt)
  pace_rewind()
  if rt.rewind.active() and not self.rewinding then
    rt.audio.play("sounds/rewind.wav")
  end
  self.seconds, self.rewinding = self.seconds + dt, rt.rewind.active()
  self.dark = math.max(0, math.min(1, self.dark + (self.leaving and dt or -dt) / FADE))
  if self.leaving and self.dark == 1 then
    progress.enter(self.number + 1)
  elseif controls.pressed("restart") then
    self:restart()
  elseif controls.pressed("hint") then
    self:give_hint()
  end
end

function Room:hint()
  local hints = rooms.list[self.number].hints
  if self.seconds < self.hint_until then
    return hints[(self.hints_given - 1) % #hints + 1]
  end
  local is_stuck = self.hints_given == 0 and self.seconds > STUCK_SECONDS
  return is_stuck and "Stuck? {hint} gives a hint." or nil
end

-- A socket for each room, with its cog if that has been kept.
function Room:draw_cogs()
  for number, room in ipairs(rooms.list) do
    local x = 1252 - 30 * (#rooms.list - number)
    local rim = number == self.number and "#3fd0c9" or "#3f5670"
    rt.draw.circle(x, 30, 13, { color = "#101820", outline = rim, width = 1.5 })
    if self.cogs[room.scene] then
      rt.draw.push(x, 30, 0, 0.75)
      draw_gear(0, 0, 0)
      rt.draw.pop()
    end
  end
end

function Room:draw_ui()
  local hint = self:hint()
  self:draw_cogs()
  if self.rewinding then
    rt.draw.gradient(0, 0, 1280, 720, "#9d8cff08", "#9d8cff48", { direction = "radial" })
    draw_plate("Rewinding", 640, 30, { size = 16, color = VIOLET, outline = VIOLET })
  elseif is_player_down() then
    local look = { size = 26, color = "#e8eef4", outline = VIOLET }
    draw_plate("Hold {rewind} to take that back", 640, 300, look)
  elseif hint then
    draw_plate(hint, 640, 72, { size = 17, color = GOLD, outline = "#e0a030" })
  end
  if self.dark > 0 then
    rt.draw.rect(0, 0, 1280, 720, { color = "#101820", opacity = self.dark })
  end
end

return Room
