-- The end of a descent: dawn or a grave, and the tally, which is counted up a line at a time.
local effects = require("delve.effects")
local look = require("delve.look")
local menu = require("delve.menu")
local rt = require("retrace")
local run = require("delve.run")

local kit, translate = run.kit, rt.language.translate

local LINE_SECONDS = 0.45
local CHOICES = { id = "ending", x = 316, y = 176, width = 112, anchor = { 1, 1 }, menu = true }

---@class delve.Ending : retrace.Behaviour
---@field lines {name: string, count: number}[]
---@field counted number
---@field relics string[]
local Ending = rt.behaviour({
  state = {
    has_won = false,
    lines = {},
    counted = { default = -1, doc = "How many lines have been counted up" },
    best = { default = 0, doc = "The best score before this descent" },
    relics = { default = {}, doc = "The kit's, which Delve again empties while this is in sight" },
  },
})

function Ending:start()
  self.has_won, self.relics = kit.floors == kit.depth, { unpack(kit.relics) }
  for _, name in ipairs({ "floors", "slain", "turned", "found", "seconds" }) do
    table.insert(self.lines, { name = name, count = kit[name] })
  end
  table.insert(self.lines, { name = "score", count = run.score() })
  self:after(0, "keep_score")
  rt.ui.set_theme("delve")
  assert(rt.find("dawn")).active = self.has_won
  assert(rt.find("hero_2")).active = kit.players > 1
  rt.audio.music(self.has_won and "sounds/delve/dawn.ogg" or nil, { fade = 1, volume = 0.7 })
  rt.audio.play(self.has_won and "sounds/win.wav" or "sounds/lose.wav")
end

function Ending:keep_score()
  self.best = run.finish()
end

-- Winners may still go deeper, unless they have just chosen to begin again.
function Ending:on_quit()
  if self.has_won and kit.floors == kit.depth then
    run.save(true)
  end
end

function Ending:on_load() -- luacheck: ignore self
  run.finish_resuming()
end

---@param dt number
function Ending:update(dt)
  if self.counted >= 0 and self.counted < #self.lines and rt.tick() % 4 == 0 then
    effects.sound("catch", 0.7 + 0.12 * self.counted)
  end
  self.counted = self.counted + dt / LINE_SECONDS
end

-- The buttons wait for the tally, so that a press left over from the fight does not skip it.
function Ending:ui()
  if self.counted > #self.lines then
    rt.ui.panel("", CHOICES, function()
      if self.has_won and menu.button("Delve deeper") then
        run.rest()
      end
      if menu.button("Delve again") then
        run.begin()
      end
      if menu.button("Back to the title") then
        rt.load_scene("delve")
      end
    end)
  end
end

function Ending:draw_ui()
  local headline = translate(self.has_won and "The Warden has fallen!" or "The dark takes you")
  rt.draw.rect(6, 6, 140, 146, "#140f1fb0")
  look.text(headline, 76, 18, self.has_won and look.GOLD or look.RED)
  for at, line in ipairs(self.lines) do
    local count = math.floor(line.count * math.min(1, self.counted - at + 1))
    local y, color = 24 + 14 * at, line.name == "score" and look.GOLD or look.PAPER
    if self.counted > at - 1 then
      local time = line.name == "seconds" and ("%d:%02d"):format(count / 60, count % 60)
      look.text(translate("tally." .. line.name), 14, y, color, "left")
      look.text(time or tostring(count), 138, y, color, "right")
    end
  end
  if self.counted > #self.lines then
    local is_best = self.lines[#self.lines].count > self.best
    local verdict = translate(is_best and "A new best!" or "best", { score = self.best })
    look.text(verdict, 76, 124, look.ICE)
    for at, name in ipairs(self.relics) do
      look.icon(name, 70.5 + 12 * at - 6 * #self.relics, 140.5)
    end
  end
end

return Ending
