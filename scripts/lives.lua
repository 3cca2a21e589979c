-- Makes an object the one that a course is played by: `hazard` hurts it, `checkpoint` moves the
-- place that it comes back to, and `goal` ends the game. It shows the lives left, game over and game
-- clear, and sends `on_hurt`, `on_respawn`, `on_game_over` and `on_game_clear` to its own object.
local component_name = require("_stock.component_name")
local course = require("_stock.lives.course")
local rt = require("retrace")
local steering = require("_stock.platformer.steering")

local TEAL, CORAL, TEXT, DIM = "#3fd0c9", "#ff6b6b", "#e8eef4", "#8fa3b8"
local BANNER_SECONDS = 0.5 -- to fade in; a press before then was meant for the game

---@class Lives : retrace.Behaviour
---@field count integer
---@field respawn_delay number
---@field restart string[]
---@field hud boolean
---@field status "playing"|"down"|"game_over"|"clear"
---@field lost integer
---@field home retrace.Vec
---@field checkpoint retrace.Object?
---@field began number
---@field since number
---@field next_scene string
local Lives = rt.behaviour({
  properties = {
    count = { type = "integer", default = 3, min = 0, max = 99, doc = "0 for no limit" },
    respawn_delay = { default = 0.7, min = 0, doc = "Seconds" },
    restart = { default = { "enter", "space", "pad_a" }, doc = "These play on after the end" },
    hud = { default = true, doc = "Draw the lives left and the closing banner" },
  },
  state = {
    status = { type = "enum", options = { "playing", "down", "game_over", "clear" } },
    lost = { type = "integer", doc = "How often it has been hurt" },
    home = { type = "vec", doc = "Where it started" },
    checkpoint = { type = "object", doc = "The last one that it touched" },
    began = { default = 0, doc = "The time at which it started" },
    since = { default = 0, doc = "The time at which the status last changed" },
    next_scene = { default = "", doc = "What the goal leads to" },
  },
})

---@param self Lives
---@param status "playing"|"down"|"game_over"|"clear"
local function become(self, status)
  self.status, self.since = status, rt.time()
  local object = self.object
  for _, name in ipairs(course.CONTROLLERS) do
    local controller = object:get(name)
    if controller then
      controller.enabled = status == "playing"
    end
  end
  local is_present = status == "playing" or status == "clear"
  object.visible = is_present
  if self.hud and not is_present then
    rt.spawn({ components = { [component_name("lives/stand_in")] = { owner = object } } })
  end
  object.velocity = rt.vec(0, status == "clear" and object.velocity.y or 0)
  local body = object:get("body")
  if body then
    body.enabled = is_present
  end
end

function Lives:start()
  self.home, self.began = self.object.world_position, rt.time()
end

function Lives:hurt()
  if self.status ~= "playing" then
    return
  end
  self.lost = self.lost + 1
  self.object:send("on_hurt")
  if self.count > 0 and self.lost >= self.count then
    become(self, "game_over")
    rt.audio.play("sounds/lose.wav")
    self.object:send("on_game_over")
  else
    become(self, "down")
    rt.audio.play("sounds/hurt.wav")
    self:after(self.respawn_delay, "respawn")
  end
end

function Lives:respawn()
  local object, checkpoint = self.object, self.checkpoint
  if checkpoint and checkpoint:alive() then
    object.world_position = checkpoint.world_position
  else
    object.world_position = self.home
  end
  object:teleport(object.position)
  become(self, "playing")
  object:send("on_respawn")
end

---@param next_scene? string
function Lives:finish(next_scene)
  if self.status == "playing" then
    self.next_scene = next_scene or ""
    become(self, "clear")
    rt.audio.play("sounds/win.wav")
    self.object:send("on_game_clear")
  end
end

---@return boolean
function Lives:is_over()
  return self.status == "game_over" or self.status == "clear"
end

function Lives:update()
  if
    self:is_over()
    and rt.time() - self.since > BANNER_SECONDS
    and steering.pressed(self.restart)
  then
    rt.load_scene(self.next_scene ~= "" and self.next_scene or rt.scene() --[[@as string]])
  end
end

---@param self Lives
---@param width number
local function draw_lives(self, width)
  for life = 1, self.count do
    local style = life <= self.count - self.lost and { color = TEAL, glow = 6 } or { outline = DIM }
    rt.draw.circle(width - 10 - 26 * (self.count - life + 1), 36, 8, style)
  end
end

---@param self Lives
---@param width number
---@param height number
local function draw_banner(self, width, height)
  local won = self.status == "clear"
  local accent, x, y = won and TEAL or CORAL, width / 2, height / 2 - 60
  local key = tostring(self.restart[1]):gsub("^%l", string.upper)
  local prompt = ("Press %s to %s"):format(key, self.next_scene ~= "" and "go on" or "play again")
  rt.draw.opacity(math.min((rt.time() - self.since) / BANNER_SECONDS, 1))
  rt.draw.rect(0, 0, width, height, { color = "#101820", opacity = 0.45 })
  rt.draw.rect(x - 240, y - 80, 480, 170, { color = "#1c2836", outline = accent, radius = 16 })
  rt.draw.text(
    won and "Game clear" or "Game over",
    x,
    y - 58,
    { size = 48, font = "bold", align = "center", color = accent }
  )
  rt.draw.text(
    ("%.1f seconds"):format(self.since - self.began),
    x,
    y + 10,
    { size = 20, align = "center", color = TEXT }
  )
  rt.draw.text(prompt, x, y + 46, { align = "center", color = DIM })
end

function Lives:draw_ui()
  if self.hud then
    local width, height = rt.window.size()
    draw_lives(self, width)
    if self:is_over() then
      draw_banner(self, width, height)
    end
  end
end

return Lives
