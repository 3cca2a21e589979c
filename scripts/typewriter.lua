-- Shows its object's text a character at a time. When it has all appeared, the object gets `on_typed`.
local rt = require("retrace")

---@class Typewriter : retrace.Behaviour
---@field speed number
---@field sound? string
---@field sound_every integer
---@field is_typing boolean
local Typewriter = rt.behaviour({
  properties = {
    speed = { default = 30, min = 0, doc = "Characters a second" },
    sound = { type = "asset", doc = "Played as characters appear" },
    sound_every = { default = 2, type = "integer", min = 1, doc = "Characters between sounds" },
  },
  state = { is_typing = false },
})

---@private
---@return retrace.Text
function Typewriter:text()
  return self.object:get("text") or error("a typewriter needs a text component on its object", 0)
end

function Typewriter:start()
  self:say()
end

---Starts again, with new text if any is given.
---@param text? string
function Typewriter:say(text)
  local label = self:text()
  label.text, label.reveal = text or label.text, 0
  self.is_typing = true
end

---Shows the rest at once.
function Typewriter:finish()
  if self.is_typing then
    self:text().reveal, self.is_typing = nil, false
    self.object:send("on_typed")
  end
end

function Typewriter:update(dt)
  if not self.is_typing then
    return
  end
  local label = self:text()
  local before = label.reveal or math.huge
  local shown = before + self.speed * dt
  if shown >= label:length() then
    return self:finish()
  end
  label.reveal = shown
  if self.sound and math.ceil(shown / self.sound_every) > math.ceil(before / self.sound_every) then
    rt.audio.play(self.sound)
  end
end

return Typewriter
