-- The android, in a bay centred on its object. It sleeps until `wake` is called.
local colors = require("connect.colors")
local pen = require("connect.pen")
local rt = require("retrace")

local WIDTH, HEIGHT = 320, 300
local SHELL, SHELL_SHADE, JOINT = "#c9d6e3", "#8fa3b8", "#3f5670"

-- Each of these is a list of {seconds since waking, value}.
local EYES =
  { { 0.5, 0 }, { 0.8, 0.3 }, { 1, 0.3 }, { 1.1, 0 }, { 1.25, 0 }, { 1.5, 1.15 }, { 1.7, 1 } }
local SLUMP = { { 0.9, 1 }, { 1.5, -0.2 }, { 1.9, 0 } }
local POWER = { { 0, 0 }, { 0.1, 0.9 }, { 0.2, 0.1 }, { 0.3, 0.8 }, { 0.45, 0.2 }, { 1.2, 1 } }
local SMILE = { { 1.6, 0 }, { 2, 1 } }
local WAVE = { { 1.8, 0 }, { 2.2, 1 }, { 4, 1 }, { 4.6, 0 } }

---@class connect.Android : retrace.Behaviour
---@field board retrace.Object
---@field awake boolean
---@field seconds number
---@field wakings integer
---@field charge number
---@field gaze retrace.Vec
local Android = rt.behaviour({
  properties = {
    board = { type = "object", doc = "Its heart fills as this board's goals are lit" },
  },
  state = {
    awake = false,
    seconds = { default = 0, doc = "Since it woke" },
    wakings = { type = "integer", doc = "How often it has been woken" },
    charge = 0,
    gaze = { type = "vec" },
  },
})

local function along(keys, seconds)
  for index, key in ipairs(keys) do
    if seconds < key[1] then
      local last = keys[index - 1]
      local share = last and (seconds - last[1]) / (key[1] - last[1])
      return share and last[2] + (key[2] - last[2]) * share * share * (3 - 2 * share) or key[2]
    end
  end
  return keys[#keys][2]
end

function Android:wake()
  if self.awake then
    return
  end
  self.awake, self.wakings = true, self.wakings + 1
  rt.audio.play("sounds/startup.wav")
  local sparks = self.object:get("particles")
  if sparks then
    sparks:emit(60)
  end
end

function Android:sleep()
  self.awake, self.seconds = false, 0
end

---How far its eyes are open, from 0 to about 1.
---@return number
function Android:eyes()
  local blinking = self.seconds > 3 and self.seconds % 3.3 < 0.1
  return blinking and 0.1 or along(EYES, self.seconds)
end

function Android:update(dt)
  local charge = self.board and self.board:get("connect/board").charge or 0
  self.charge = self.charge + (charge - self.charge) * 0.15
  if self.awake then
    self.seconds = self.seconds + dt
  end
  local looking = self.seconds > 2 and (rt.input.pointer() - self.object.position):normalized()
  self.gaze = self.gaze:lerp(looking or rt.vec(0, 0), 0.1)
end

local function box(x, y, width, height, radius, color, to)
  local style = { color = color, to = to, radius = radius }
  rt.draw.rect(x - width / 2, y - height / 2, width, height, style)
end

function Android:draw_bay(power)
  local outline = rt.draw.mix(colors.line, colors.teal, power)
  local style = { color = "#16212d", to = colors.panel, outline = outline, radius = 12 }
  rt.draw.rect(-WIDTH / 2, -HEIGHT / 2, WIDTH, HEIGHT, style)
  rt.draw.clip(-WIDTH / 2 + 1, -HEIGHT / 2 + 1, WIDTH - 2, HEIGHT - 2)
  rt.draw.circle(0, -10, 122, { outline = colors.raised, width = 6 })
  if self.charge > 0.01 then
    local sweep = math.pi * self.charge
    local ring = { color = colors.teal, width = 4, glow = 6, opacity = 0.8 }
    rt.draw.arc(0, -10, 122, math.pi / 2 - sweep, math.pi / 2 + sweep, ring)
  end
  rt.draw.glow(0, -10, 190, { color = colors.teal, opacity = 0.3 * power })
end

local function draw_arm(side, raised, time)
  local angle = 1.45 - raised * (2.75 + 0.3 * math.sin(9 * time))
  local elbow_x, elbow_y = side * (92 + 14 * raised), 150 - 36 * raised
  local hand_x, hand_y = elbow_x + side * 58 * math.cos(angle), elbow_y + 58 * math.sin(angle)
  rt.draw.line(side * 76, 92, elbow_x, elbow_y, { color = JOINT, width = 18, round = true })
  rt.draw.line(elbow_x, elbow_y, hand_x, hand_y, { color = SHELL_SHADE, width = 22, round = true })
  rt.draw.circle(hand_x, hand_y, 16, SHELL)
  rt.draw.circle(side * 74, 92, 21, SHELL_SHADE)
end

function Android:draw_body(power, time)
  draw_arm(-1, 0, time)
  draw_arm(1, along(WAVE, self.seconds), time)
  box(0, 52, 34, 44, 6, JOINT)
  box(0, 134, 136, 136, 34, SHELL, SHELL_SHADE)
  rt.draw.circle(0, 110, 27, { color = colors.night, outline = colors.brass, width = 3 })
  local light = math.max(0.5 * self.charge, power)
  local beat = power * math.max(0, math.sin(7 * time)) ^ 4
  pen.set_cell_size(1)
  pen.glow(0, 110, 60, colors.teal, 0.7 * light)
  pen.heart(0, 110, 15 + 3 * beat, rt.draw.mix(colors.line, "#c9fffb", light))
end

function Android:draw_face(power)
  local open, smile = self:eyes(), along(SMILE, self.seconds)
  local ink = rt.draw.mix(colors.line, colors.teal, power)
  for side = -1, 1, 2 do
    local x, y = side * 27 + 6 * self.gaze.x, -62 + 5 * self.gaze.y
    if open < 0.12 then
      rt.draw.arc(x, y - 8, 15, 0.6, math.pi - 0.6, { color = ink, width = 4, round = true })
    else
      rt.draw.glow(x, y, 40, { color = colors.teal, opacity = 0.6 * math.min(1, open) })
      rt.draw.ellipse(x, y, 12, 16 * open, "#a5fff8")
      rt.draw.ellipse(x + 3 * self.gaze.x, y + 3 * self.gaze.y, 5.5, 8 * open, colors.night)
    end
  end
  local mouth = {}
  for step = -4, 4 do
    table.insert(mouth, { step * (1.8 + 1.8 * smile), -35 + smile * (6 - 0.4 * step * step) })
  end
  rt.draw.polyline(mouth, { color = ink, width = 3.5, round = true })
end

function Android:draw_head(power, time)
  local slump = along(SLUMP, self.seconds)
  rt.draw.push(0, 42 + 12 * slump, slump * (0.2 + 0.02 * math.sin(1.6 * time)) + 0.05 * self.gaze.x)
  rt.draw.line(0, -108, 0, -134, { color = SHELL_SHADE, width = 5 })
  rt.draw.circle(0, -138, 8, rt.draw.mix(JOINT, colors.gold, power))
  rt.draw.glow(0, -138, 34, { color = colors.gold, opacity = 0.7 * power })
  box(0, -58, 172, 44, 10, colors.brass)
  box(0, -58, 148, 112, 36, "#e8eef4", "#aebfd0")
  box(0, -56, 120, 78, 26, "#0b1118")
  self:draw_face(power)
  rt.draw.pop()
end

local function draw_snores(time)
  for snore = 0, 2 do
    local age = (0.3 * time + snore / 3) % 1
    rt.draw.push(92 + 34 * age + 5 * math.sin(7 * age), -62 - 62 * age, 0.2, 0.5 + 0.6 * age)
    local style =
      { size = 26, font = "bold", color = colors.dim, opacity = math.sin(math.pi * age) }
    rt.draw.text("z", 0, -12, style)
    rt.draw.pop()
  end
end

function Android:draw()
  local time, power = rt.draw.time(), along(POWER, self.seconds)
  rt.draw.push(self.object)
  self:draw_bay(power)
  rt.draw.translate(0, 2 * math.sin(1.6 * time))
  self:draw_body(power, time)
  self:draw_head(power, time)
  if not self.awake then
    draw_snores(time)
  end
  rt.draw.pop()
end

return Android
