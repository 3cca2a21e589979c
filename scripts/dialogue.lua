-- Shows speech in bubbles, and offers choices. A click, Space or Enter hurries a line along.
local placing = require("_stock.story.placing")
local rt = require("retrace")

local draw = rt.draw

local PADDING, TAIL, MARGIN, TITLE_HEIGHT = 14, 12, 16, 20
local PLAIN_SPEAKER = { title = "", color = "#8fa3b8", mouth = rt.vec(0, -48), pitch = 1 }
local HURRY = { "mouse_left", "space", "enter", "pad_a" }
local LETTER = "[^\128-\191][\128-\191]*"

---@class Dialogue : retrace.Behaviour
---@field speaker retrace.Object?
---@field asker retrace.Object?
---@field choices (string|false)[]
local Dialogue = rt.behaviour({
  order = -10, -- so that a click which hurries a line is not also taken as a walk
  properties = {
    size = { default = 19, min = 4, max = 200, doc = "Of the text" },
    width = { default = 400, min = 40, doc = "At which a line wraps" },
    typing_speed = { default = 60, min = 1, doc = "Letters that appear in a second" },
    reading_speed = { default = 14, min = 0, doc = "Letters a second; 0 waits for a click" },
    choices_at = { default = 1, min = 0, max = 1, doc = "How far down the view the choices end" },
    columns = { default = 1, type = "integer", min = 1, max = 4, doc = "Of the choices" },
    sound = { type = "asset", default = "sounds/talk.wav", doc = "Played as letters appear" },
  },
  state = {
    text = { default = "", doc = "The line that is showing" },
    speaker = { type = "object" },
    typed = { default = 0, doc = "How many letters are showing" },
    seconds_left = { type = "number", optional = true },
    choices = { default = {}, doc = "What is on offer" },
    asker = { type = "object", doc = "The choices go when it does" },
    answer = { type = "integer", optional = true, doc = "The number of the last choice made" },
  },
})

---@param text string
---@return integer
local function letters_in(text)
  return select(2, text:gsub(LETTER, ""))
end

---Shows a line, in place of any other.
---@param text string
---@param speaker? retrace.Object with none, it is narration at the top of the view
---@param seconds? number by default, long enough to read it
function Dialogue:say(text, speaker, seconds)
  self.text, self.speaker, self.typed = text, speaker, 0
  if not seconds and self.reading_speed > 0 then
    seconds = 1.2 + letters_in(text) / self.reading_speed
  end
  self.seconds_left = seconds or nil
end

---Offers choices. When it is no longer open, `answer` has the number of the one that was taken.
---@param choices (string|false)[] false leaves one out, and keeps the numbers of the rest
---@param asker? retrace.Object the offer is withdrawn if this is destroyed
function Dialogue:ask(choices, asker)
  self.choices, self.asker, self.answer = {}, asker, nil
  for _, text in ipairs(choices) do
    if text then
      self.choices = { unpack(choices) }
      return
    end
  end
end

---Whether a line is showing, or choices are on offer.
---@return boolean
function Dialogue:is_open()
  return self.text ~= "" or #self.choices > 0
end

---Whether this object's words are still appearing: the time to move its mouth.
---@param object retrace.Object
---@return boolean
function Dialogue:is_voicing(object)
  return self.speaker == object and self.typed < letters_in(self.text)
end

---@return table
function Dialogue:voice()
  local speaker = self.speaker
  return speaker and speaker:alive() and speaker:get("speaker") or PLAIN_SPEAKER
end

function Dialogue:ui()
  if self.asker and not self.asker:alive() then
    self.choices, self.asker = {}, nil
  end
  if #self.choices == 0 then
    return
  end
  local width, height = rt.window.size()
  local panel = { x = width / 2, width = math.min(300 + 320 * self.columns, width - 2 * MARGIN) }
  panel.y = height * self.choices_at - 56
  panel.anchor, panel.menu, panel.hide_label = { 0.5, 1 }, true, true
  rt.ui.panel("Choices", panel, function()
    rt.ui.row(self.columns, function()
      for at, text in ipairs(self.choices) do
        if text and rt.ui.button(text, { flat = true, align = "left", icon = "right" }) then
          self.choices, self.answer = {}, at
        end
      end
    end)
  end)
end

---@return boolean
local function take_hurry()
  for _, name in ipairs(HURRY) do
    if rt.input.pressed(name) then
      rt.input.consume(name)
      return true
    end
  end
  return false
end

---@param dt number
function Dialogue:update(dt)
  if self.text == "" then
    return
  end
  local length, before = letters_in(self.text), self.typed
  local is_hurried = take_hurry()
  self.typed = is_hurried and length or math.min(length, before + self.typing_speed * dt)
  if self.sound and math.floor(self.typed / 5) > math.floor(before / 5) then
    local lilt = 1 + math.sin(self.typed * 2.4) * 0.12
    rt.audio.play(self.sound, { volume = 0.4, pitch = self:voice().pitch * lilt })
  end
  self.seconds_left = self.seconds_left and self.seconds_left - dt
  if (is_hurried and before == length) or (self.seconds_left or 1) <= 0 then
    self.text, self.speaker = "", nil
  end
end

---@param text string
---@param count number
---@return string
local function first_letters(text, count)
  local ending = 0
  for _ = 1, count do
    ending = select(2, text:find(LETTER, ending + 1)) or #text
  end
  return text:sub(1, ending)
end

---Draws a point from the nearest side of a bubble toward the speaker.
---@param box story.Box
---@param tip retrace.Vec
---@param color retrace.Color
local function draw_tail(box, tip, color)
  local root = rt.vec(
    math.max(box.left + 24, math.min(tip.x, box.right - 24)),
    tip.y < box.top and box.top or box.bottom
  )
  local across = rt.vec(8, 0)
  if tip.y >= box.top and tip.y <= box.bottom then
    local y = math.max(box.top + 20, math.min(tip.y, box.bottom - 20))
    root, across = rt.vec(tip.x < box.left and box.left or box.right, y), rt.vec(0, 8)
  end
  local length = math.max(TAIL, root:distance(tip) / 2)
  draw.polygon({ root - across, root + across, root + (tip - root):normalized() * length }, color)
end

function Dialogue:draw_ui()
  if self.text == "" then
    return
  end
  local voice, style = self:voice(), { size = self.size, wrap = self.width, color = "#e8eef4" }
  local title_style = { size = 13, font = "bold", color = voice.color }
  local title_height = voice.title ~= "" and TITLE_HEIGHT or 0
  local width, height = draw.measure(self.text, style)
  width = math.max(width, (draw.measure(voice.title, title_style))) + 2 * PADDING
  height = height + title_height + 2 * PADDING - 4

  local speaker = self.speaker and self.speaker:alive() and self.speaker
  local x, y = math.floor((rt.window.size() - width) / 2), 90
  if speaker then
    local tip = rt.camera.to_view(rt.vec(draw.pose(speaker)) * { 1, 1, 0 } + voice.mouth)
    local box = placing.near(rt.vec(width, height), tip - rt.vec(0, TAIL), placing.things())
    draw_tail(box, tip, voice.color)
    x, y = box.left, box.top
  end
  draw.rect(x, y, width, height, { color = "#101820f0", outline = voice.color, radius = 12 })
  draw.text(voice.title, x + PADDING, y + PADDING - 3, title_style)
  draw.text(
    first_letters(self.text, self.typed),
    x + PADDING,
    y + PADDING - 3 + title_height,
    style
  )
end

return Dialogue
