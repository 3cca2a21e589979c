-- All that is written over the game: the party's kit, hints, news, and the floor's name.
local Floor = require("delve.floor")
local biomes = require("delve.biomes")
local controls = require("delve.controls")
local draw_minimap = require("delve.minimap")
local lessons = require("delve.lessons")
local look = require("delve.look")
local rt = require("retrace")
local run = require("delve.run")

local kit, translate = run.kit, rt.language.translate

local LESSON_SECONDS = 6

-- It goes on in a rewind, which must not take back what the player has learnt.
---@class delve.Hud : retrace.Behaviour
---@field learnt table<string, true?>
local Hud = rt.behaviour({
  during_rewind = true,
  state = { news = "", detail = "", news_left = 0, learnt = {}, lesson = "", lesson_age = 0 },
})

---@param key string
---@param detail string
function Hud:announce(key, detail)
  self.news, self.detail, self.news_left = key, detail, 3
end

---Each lesson is shown in its turn, round and round, until the player does what it says.
---@param dt number
function Hud:teach(dt)
  self.lesson_age = self.lesson_age + dt
  lessons.note_what_is_done(self.learnt)
  local seconds = self.learnt[self.lesson] and 1.5 or LESSON_SECONDS
  if self.lesson == "" or self.lesson_age > seconds then
    self.lesson, self.lesson_age = lessons.after(self.lesson, self.learnt) or "", 0
  end
end

---@param dt number
function Hud:update(dt)
  self.news_left = rt.rewind.active() and 0 or math.max(0, self.news_left - dt) -- it may be undone
  if kit.depth == 1 and Floor.find().age > 0 then
    self:teach(dt)
  end
end

---@return delve.Hourglass
local function find_hourglass()
  return assert(rt.find("hourglass")):get("delve/hourglass")
end

local function draw_bar(x, y, width, share, color)
  rt.draw.rect(x - 1, y - 1, width + 2, 5, look.INK)
  rt.draw.rect(x, y, width, 3, "#433d5e")
  rt.draw.rect(x, y, math.floor(width * share + 0.5), 3, color)
end

local function draw_kit()
  local hourglass = find_hourglass()
  look.belongings(4, 4, kit)
  look.icon("glass", 8.5, 153.5)
  draw_bar(15, 152, 24, hourglass.sand / hourglass.capacity, look.GOLD)
  for _, object in ipairs(rt.tagged("hero")) do
    local hero = object:get("delve/hero")
    local left = hero.player == 1 and 4 or 316 - 9 * kit.blades
    for index = 1, kit.blades do
      look.icon(
        index <= kit.blades - hero.thrown and "blade" or "no_blade",
        left + 9 * index - 4.5,
        165.5
      )
    end
    draw_bar(left + 1, 173, 9 * kit.blades - 2, 1 - hero.waits.pulse / hero.pulse_delay, "#35b6cf")
  end
end

---@param floor delve.Floor
function Hud:draw_words(floor)
  local warden = rt.find("warden")
  local enemy = warden and warden:get("delve/enemy")
  if enemy and enemy:is_awake() then
    look.text(translate("The Warden"), 160, 8, look.RED)
    draw_bar(110, 17, 100, 1 - enemy.wounds / enemy.health, look.RED)
  end
  if floor.phase == "dying" then
    rt.draw.rect(0, 0, 320, 180, { color = "#ff8090", blend = "multiply" })
    if find_hourglass().sand > Floor.LAST_CHANCE_SECONDS - floor.seconds_left then
      look.text(controls.prompt("last_chance", "rewind"), 160, 56)
    end
    draw_bar(130, 66, 60, floor.seconds_left / Floor.LAST_CHANCE_SECONDS, look.RED)
  elseif floor.phase == "won" then
    rt.draw.rect(0, 0, 320, 180, { color = look.PAPER, opacity = 1 - floor.seconds_left })
  elseif self.news_left > 0 then
    look.text(translate(self.news), 160, 150, look.GOLD)
    look.text(translate(self.detail), 160, 163)
  elseif self.lesson ~= "" then
    look.text(lessons.words(self.lesson), 160, 169)
  end
end

function Hud:draw_ui()
  local floor = Floor.find()
  if floor.phase ~= "building" then
    draw_kit()
    draw_minimap(317, 3)
    if not rt.paused() then
      self:draw_words(floor)
    end
  end
  if floor.age < 0.5 then
    rt.draw.opacity(1 - 2 * floor.age)
    rt.draw.rect(0, 0, 320, 180, look.INK)
    look.text(translate("Floor {depth}", { depth = kit.depth }), 160, 76, look.GOLD)
    look.text(translate("biome." .. biomes.current().name), 160, 94)
    look.text(translate(run.is_last_floor() and "last_goal" or "goal"), 160, 120, look.ICE)
  end
end

return Hud
