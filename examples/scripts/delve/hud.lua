-- All that is written over the game: the party's kit, hints, news, and the floor's name.
local Floor = require("delve.floor")
local biomes = require("delve.biomes")
local controls = require("delve.controls")
local draw_minimap = require("delve.minimap")
local look = require("delve.look")
local rt = require("retrace")

local kit, translate = require("delve.run").kit, rt.language.translate

-- Each is shown until its action is used, or for long enough to have been read.
local LESSONS = { "throw", "recall", "hop", "dig", "rewind" }
local LESSON_SECONDS = 9
local learnt = rt.shared("delve_lessons", {})

---@class delve.Hud : retrace.Behaviour
local Hud = rt.behaviour({ state = { news = "", news_left = 0, lesson_age = 0 } })

---@param key string
function Hud:announce(key)
  self.news, self.news_left = key, 3
end

---@return string? action
local function next_lesson()
  for _, action in ipairs(LESSONS) do
    if not learnt[action] then
      return action
    end
  end
  return nil
end

---@param dt number
function Hud:update(dt)
  self.news_left = math.max(0, self.news_left - dt)
  local action = Floor.find().age > 0 and next_lesson()
  if action then
    self.lesson_age = self.lesson_age + dt
    if self.lesson_age > LESSON_SECONDS or self.lesson_age > 1 and rt.input.pressed(action) then
      learnt[action], self.lesson_age = true, 0
    end
  end
end

local function draw_bar(x, y, width, share, color)
  rt.draw.rect(x - 1, y - 1, width + 2, 5, look.INK)
  rt.draw.rect(x, y, width, 3, "#433d5e")
  rt.draw.rect(x, y, math.floor(width * share + 0.5), 3, color)
end

local function draw_kit()
  for index = 1, kit.most_hearts do
    look.icon(index <= kit.hearts and "heart" or "no_heart", 9 * index - 0.5, 8.5)
  end
  local hourglass = assert(rt.find("hourglass")):get("delve/hourglass")
  look.icon("glass", 8.5, 19.5)
  draw_bar(15, 18, 33, hourglass.sand / hourglass.capacity, look.GOLD)
  look.icon("gem", 8.5, 30.5)
  look.text(tostring(kit.gems), 15, 31, look.ICE, "left")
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
  local lesson = next_lesson()
  if floor.phase == "dying" then
    rt.draw.rect(0, 0, 320, 180, { color = "#ff8090", blend = "multiply" })
    look.text(controls.prompt("last_chance", "rewind"), 160, 56)
    draw_bar(130, 66, 60, floor.seconds_left / 3, look.RED)
  elseif self.news_left > 0 then
    look.text(translate(self.news), 160, 150, look.GOLD)
  elseif lesson then
    look.text(controls.prompt("lesson." .. lesson, lesson), 160, 169)
  elseif kit.players == 1 and rt.input.pads()[2] and floor.age < 8 then
    look.text(translate("join", { button = rt.input.label("pad_a") }), 160, 169)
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
  end
end

return Hud
